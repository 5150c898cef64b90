from collections.abc import Iterable

from django.utils.text import get_text_list


def listed(things: Iterable[str]) -> str:
    """Such as "a, b and c"."""
    return str(get_text_list([*things], "and"))
