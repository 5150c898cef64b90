"""Treasure that the text goes on to say isn't what it seems."""

import re
from collections.abc import Sequence
from dataclasses import replace

from adventures.treasure.finding.wording import COUNT, Mention

METALS = {"p": "platinum", "g": "gold", "e": "electrum", "s": "silver", "c": "copper"}

_IS_FALSE = re.compile(
    r"(?:\b(?:is|are|but|really|actually|in fact|proves? to be) |\(|, (?=worthless[,.)]))"
    r"(?:(?:really|actually|in fact|only|merely|just|all|quite|an?|clever|colou?red|cut) )*"
    r"(?P<how>worthless|valueless|counterfeits?|fakes?|forger(?:y|ies)|illusions?|illusory"
    r"|fool['’]s gold|paste|glass|(?:painted|gilded|gilt|plated) (?:lead|tin|wood|iron|clay))"
    r"(?= ?(?:$|[,.;:)]|and\b|worth\b|that\b|which\b))",
    re.I,
)
_THE_SAME_THING = re.compile(
    r"(?:[ ,;()—–-]|\b(?:which|that|but|though|however|and|they|it|these|all"
    r"|the (?:coins|gems|stones))\b)*",
    re.I,
)
_SPEAKS_OF_IT = re.compile(r"\b(?:they|it|these|them|half|some|most|coins|gems|stones)\b", re.I)


def seen_through(mentions: Sequence[Mention], sentence: str, after: str) -> list[Mention]:
    """`after` is the next sentence. A fake is worth nothing. If it may be one, it is a guess."""
    text, seen = f"{sentence.rstrip('.')}; {after}", list(mentions)
    for false in _IS_FALSE.finditer(text):
        earlier = [at for at, mention in enumerate(seen) if mention.start < false.start()]
        if not earlier:
            continue
        mention = seen[earlier[-1]]
        between, says = text[mention.end : false.start()], f"The text says “{false['how']}”"
        has_its_own_value = re.search(r"\d ?[pgesc]p", text[false.end() :].partition(";")[0])
        is_sure = _THE_SAME_THING.fullmatch(between) and not has_its_own_value
        # "They" may be all of a list.
        if is_sure and (len(earlier) == 1 or not _SPEAKS_OF_IT.search(between)):
            doubt = f"{says}, so it has no value. Players aren't told."
            seen[earlier[-1]] = replace(mention, text=_as_a_fake(mention.text), doubt=doubt)
        elif _THE_SAME_THING.fullmatch(between) or _SPEAKS_OF_IT.search(between):
            for at in earlier:
                seen[at] = replace(seen[at], doubt=f"{says}. Correct it to what is real.")
    return seen


def _as_a_fake(text: str) -> str:
    if coins := re.fullmatch(r"(.+) ([pgesc])p", text):
        return f"{coins[1]} false {METALS[coins[2]]} coins (0 gp each)"
    name = text.partition(" (")[0]
    if count := re.match(rf"{COUNT} ", name):
        return f"{count[0]}false {name[count.end() :]} (0 gp each)"
    return f"false {name} (0 gp)"
