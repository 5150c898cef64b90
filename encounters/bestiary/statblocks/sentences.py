"""Finding who a stat line is about, when a room's key and prose come before it."""

import re

NUMBER_WORDS = {"a dozen": 12, "a pair of": 2, "a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(
        re.findall(r"\w+", "one two three four five six seven eight nine ten eleven twelve"), 1
    )
}
COUNT = r"\d*d\d+(?:[-+]\d+)?|\d+(?:-\d+)?"
HOW_MANY = rf"{COUNT}|{'|'.join(NUMBER_WORDS)}"
PLACE = re.compile(
    r"\b(?:room|area|hall(?:way)?|chamber|entrance|pen|cave(?:rn)?|lair|den|cell|crypt|tomb|post"
    r"|quarters|barracks|kitchen|kennel|stable|store(?:room)?|temple|shrine|pit|corridor|vault)s?$",
    re.I,
)
SMALL_WORDS = (
    r"where|when|while|that|which|who|is|are|was|by|with|and|or|to|for|from|here|there|some|several"
    r"|many"
)
VERBS = r"(?:contain|hold|hide|house|live|lurk|guard|stand|sit|sleep|attract|wait|dwell)s?"
# "2 guard dogs" and "the palace guards" have none.
NO_VERB = r"(?<!s )(?:guard|house|hide)\b(?! (?:the|an?|in|here)\b)|guards$"
LINKS = rf"{SMALL_WORDS}|(?!{NO_VERB}){VERBS}"
LAST_WORDS = re.compile(
    rf"(?:^|(?<=\s))(?:(?P<count>{HOW_MANY})|(?P<sure>(?<!of )the|their|its|his|her)|{LINKS}"
    r"|\S*[.:!?,]|(?:of|in)(?= (?-i:[a-z])))"
    r" (?=(?P<name>(?:[^\W\d][\w'-]*+ ?){1,5}+(?:\([^()]*\))?)$)",
    re.I,
)
# The full stop of "Mr." or "Sgt." ends no sentence.
NOT_A_RANK = r"(?<!\b[A-Z][a-z])(?<!Mrs|Sgt|Cpl|Rev)(?<!Capt|Prof)"
IS_A_SENTENCE = re.compile(
    rf"(?:\S+ ){{6}}|.*\w\w\w{NOT_A_RANK}[.!?] |(?:\S+ )+(?!and|or|with|guard)(?:{LINKS}|\d+) \S"
)
A_BAND = re.compile(
    rf"\b(?!an? )((?:{HOW_MANY}) (?:[a-z-]+ ){{0,2}}?[a-z-]{{2,}}(?:[^\Ws]s|men))\b", re.I
)
EMPHASIS = re.compile(r"[*_]([^*_\n]{2,60})[*_]+:? ?[(\[:]")
LONG_NAME = re.compile(
    r"(?!(?:In|On|At|With|Behind|Inside|Under|Here|There)\b)[A-Z][\w'-]*+"
    r"(?:,? (?:(?:in|on|at|of|and|with|from|under) )?(?:the (?:\d+ )?|an? )?[A-Z][\w'’-]*+){1,6}"
)


def is_a_long_name(words: str) -> bool:
    """As "The Thing from Below the Stair" is, by its capitals."""
    return bool(LONG_NAME.fullmatch(words))


def stressed_name(words: str, source: str) -> str:
    """The end of a sentence, if it is in bold or italics in `source`, with any count before it."""
    for stressed in EMPHASIS.findall(source):
        if words.endswith(name := stressed.strip(":")):
            count = re.search(rf"(?i)\b(?:{HOW_MANY}) $", words.removesuffix(name))
            return f"{count[0]}{name}" if count else name
    return ""


def last_named(sentence: str) -> tuple[str, bool]:
    """The "four ghouls" of "Behind the altar crouch four ghouls", and whether that is a guess."""
    starts = list(LAST_WORDS.finditer(sentence))
    counted = [s for s in starts if s["count"] and not re.search(rf"\b(?:{LINKS}) ", s["name"])]
    if not starts:
        return sentence, True
    last = (counted or starts)[-1]
    is_sure = last["count"] or last["sure"] or last[0][-2] in ".:"
    return f"{last['count'] or ''} {last['name']}", not is_sure
