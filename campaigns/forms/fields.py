"""Fields whose messages name what was wrong."""

import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.safestring import SafeString

from rules.numbers import WHOLE_ALONE, digits_of
from rules.refusal import Refusal


class SignedInput(forms.TextInput):
    """A phone's numeric keypad has no minus, so a button beside the box changes the sign."""

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        button = '<button class="btn sign" type="button" aria-label="Change the sign">±</button>'
        return super().render(*args, **kwargs) + SafeString(button)


class WholeNumber(forms.IntegerField):
    """A text box, since a browser's number box drops what it can't read before we can say so."""

    widget = forms.TextInput
    wanted = "Use a whole number."

    def to_python(self, value: Any) -> int | None:
        text = "" if value is None else str(value).strip().replace("−", "-")
        if not text:
            return None
        # Django's own reading drops a closing ".000".
        if not (number := re.fullmatch(rf"([-+]?)({WHOLE_ALONE})", text)) or len(text) > 40:
            raise ValidationError(f"“{text[:20]}” won't do. {self.wanted}")
        return int(number[1] + digits_of(number[2]))


class Number(WholeNumber):
    def __init__(self, low: int, high: int, **kwargs: Any) -> None:
        widget = SignedInput if low < 0 else forms.TextInput
        kwargs.setdefault("widget", widget({"autocomplete": "off", "inputmode": "numeric"}))
        super().__init__(min_value=low, max_value=high, **kwargs)
        self.wanted = f"Use a whole number from {low:,} to {high:,}."
        self.error_messages |= dict.fromkeys(["required", "min_value", "max_value"], self.wanted)


class NumberChoice(forms.TypedChoiceField):
    """One of some numbers. Left out of a request, it is `otherwise`."""

    def __init__(self, otherwise: int | None, **kwargs: Any) -> None:
        super().__init__(coerce=int, required=False, **kwargs)
        self.empty_value = otherwise  # type: ignore[assignment]


class Read(forms.CharField):
    """Text that a rule reads. Its refusal becomes the field's error."""

    def __init__(self, read: Callable[[str], Any], **kwargs: Any) -> None:
        kwargs.setdefault("max_length", 200)
        kwargs.setdefault("widget", forms.TextInput({"autocomplete": "off"}))
        super().__init__(**kwargs)
        self.read = read

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self.read(text) if text else None
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None


class Text(forms.CharField):
    def __init__(self, rows: int = 4, **kwargs: Any) -> None:
        kwargs = {"required": False, "max_length": 20_000} | kwargs
        super().__init__(widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Ids(forms.Field):
    """Row ids that a page has picked, in order and without repeats."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        if not all(each.isdecimal() and len(each) < 18 for each in map(str, value or ())):
            raise ValidationError("Those aren't things on this page.")
        return list(dict.fromkeys(map(int, value or ())))


def like(model: type[models.Model], name: str, **kwargs: Any) -> Any:
    """The form field for a model's field, so that its limits are stated once."""
    field: Any = model._meta.get_field(name)
    if isinstance(field, models.IntegerField):
        limits = {v.code: v.limit_value for v in reversed(field.validators)}  # type: ignore[attr-defined]
        label = str(field.verbose_name)
        kwargs = {"label": label[0].upper() + label[1:], "required": not field.blank} | kwargs
        return Number(limits["min_value"], limits["max_value"], **kwargs)
    if field.choices and field.blank:
        kwargs.setdefault("choices", [("", "None"), *field.choices])
    return field.formfield(**kwargs)
