"""The code that real stories carry among their prose. None of it is ever run."""

import re

_MACRO = re.compile(
    r"""
      <<[/=-]?\ ?[A-Za-z$_]\w{0,30}      # SugarCube: <<set
    | \((?:if|unless|set|print):         # Harlowe's commonest
    | \([a-z][\w-]{0,30}:(?=\ ?["'$_()?]) # Its others, but not "(note: this)"
    | \{\{[/\w]{1,30} | <%               # Handlebars and Snowman
    | \]\[\$\w{0,30}                     # A link's setter
    | (?<![\w$])\$[A-Za-z]\w{0,30}       # A variable
    | @@                                 # SugarCube's styles
    """,
    re.VERBOSE,
)
_TAG = re.compile(r"</?[A-Za-z][\w-]{0,30}+(?=[\s/>])")


def first_macro(text: str) -> re.Match[str] | None:
    return _MACRO.search(text)


def first_tag(text: str) -> re.Match[str] | None:
    return _TAG.search(text)
