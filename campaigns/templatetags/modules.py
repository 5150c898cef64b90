"""A browser learns of a module's imports only once it has that module, unless the page says."""

import re
from functools import lru_cache
from pathlib import Path

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()

MODULE = re.compile(r'<script type="module" src="[^"]*/js/(\w+\.js)"')
# Not `import()`, which is for what only some people need.
IMPORT = re.compile(r'^import [^"(]*"\./(\w+\.js)";', re.MULTILINE)


@register.filter
def preload_imports(tags: SafeString) -> str:
    """Adds a link for everything that the modules among these tags import, however deep."""
    return tags + _links(*MODULE.findall(tags))


@lru_cache
def _links(*modules: str) -> SafeString:
    needed = list(modules)
    for module in needed:
        source = Path(settings.ASSETS, "static", "js", module).read_text(encoding="utf-8")
        needed += [name for name in IMPORT.findall(source) if name not in needed]
    addresses = ([static(f"js/{name}")] for name in needed if name not in modules)
    return format_html_join("", '<link rel="modulepreload" href="{}">', addresses)
