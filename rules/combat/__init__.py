"""A fight as the rules see it: who is in it, what is due, and how attacks fall."""

from importlib import import_module
from pkgutil import iter_modules

# A kind of line is known once its file has been read, so a new file needs adding to no list.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
