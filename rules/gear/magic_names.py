"""Reading what a potion, a scroll or a wand does from its name (M5)."""

import re
from dataclasses import dataclass, replace

from rules.effects import Effects, read_effects
from rules.gear.doubts import Guess
from rules.gear.magic_items import MAGIC_ITEMS, POTION, SCROLL, STAFF, WAND
from rules.gear.things import Gear, Purpose
from rules.gear.wares import spelling
from rules.spells import SpellList
from rules.spells.definitions import CLERIC, MAGIC_USER

_FORMS = {Purpose.POTION: POTION, Purpose.SCROLL: SCROLL, Purpose.WAND: WAND}
_A_STAFF = re.compile(r"\b(?:staffs?|staves|rods?) of ", re.I)
_VESSEL = re.compile(
    r"\b(?:(?:magic(?:al)? |spell ?)?(?:potion|elixir|philtre|philter|draught|scroll|wand|staff"
    r"|stave|rod)|(?:vial|flask|bottle|oil)(?=s? of ))s?\b",
    re.I,
)
_DIVINE = re.compile(r"\b(?:cleric(?:al|['’]s)?|divine|priest(?:ly)?)\b", re.I)
_ARCANE = re.compile(r"\b(?:m-?u|magic[- ]user(?:['’]s)?|arcane)\b", re.I)
_LEVEL = re.compile(r"\b(?:(?:level|lvl) ?\d{1,2}|\d{1,2}(?:st|nd|rd|th)[- ](?:level|lvl))\b", re.I)
_JOINING = re.compile(r"^(?:\W|(?:of|with|w/|containing|spells?)(?!\w))+|[\s,:(\[\])\-–—]+$", re.I)
_ASIDE = re.compile(r"\s*[(\[,]")
_HEALS = re.compile(r"\bheal(?:s|ing)?\b|\bcure \w+ wounds\b", re.I)
_WOUNDS = {"serious": "2d6+2", "critical": "3d6+3"}
_USUAL_HEALING = "1d6+1"

_A_SCROLL = re.compile(
    r"(?P<count>(?:\d{1,3} ?[x×]?|an?|two|three|four|five) )?(?P<kind>(?:[\w'’-]+ ){0,3}?)scrolls?"
    r"(?: (?:of|with) (?:\d{1,2}|two|three|five|seven) spells)?"
    r"(?::| of | with | w/ ?| containing | ?[(\[]| [-–—] ) ?(?P<spells>.+)",
    re.I,
)
_BETWEEN_SPELLS = re.compile(r"(,? and |, ?| ?[/&] ?| \+ )", re.I)
_TIMES = re.compile(r"^\d{1,2} ?[x×] ?| ?[(\[]?[x×] ?\d{1,2}[)\]]?$", re.I)


@dataclass(frozen=True)
class ReadMagic:
    gear: Gear
    doubt: str = ""


def is_a_remedy(name: str) -> bool:
    return _HEALS.search(name) is not None


def read_magic(thing: Gear, spells: SpellList, dice: str = "") -> ReadMagic:
    """The thing, with what its name says that it does. `dice` take the place of the usual ones."""
    form = _FORMS.get(Purpose(thing.purpose), STAFF if _A_STAFF.search(thing.name) else "")
    if not form:
        return ReadMagic(thing)
    if thing.spell or thing.effects is not None:  # The price list has said.
        read = ReadMagic(thing)
    else:
        read = _by_name(thing, form, spells)
    effects = _usual_effects(read.gear, spells) if dice and form != STAFF else None
    if effects is None or not effects.amount:
        return read
    changed = effects.written | {"amount": dice}
    if form == WAND and effects.save:
        changed["save"] = "wands"
    own = replace(read.gear, spell="", is_reversed=False, effects=read_effects(changed), note="")
    return ReadMagic(own, "" if is_a_remedy(thing.name) else read.doubt)


def _usual_effects(thing: Gear, spells: SpellList) -> Effects | None:
    known = MAGIC_ITEMS.get(thing.spell) or spells.by_key.get(thing.spell)
    if known is None:
        return thing.effects
    return min(known.uses, key=lambda use: use.is_reversed != thing.is_reversed).effects


def _by_name(thing: Gear, form: str, spells: SpellList) -> ReadMagic:
    subjects = _subjects(thing.name)
    for subject in subjects:
        if read := _shipped(thing, form, subject) or _a_spell(thing, form, subject, spells):
            return read
    if is_a_remedy(thing.name):
        dice = next((d for word, d in _WOUNDS.items() if word in thing.name.lower()), "")
        healing = {"does": "heals", "amount": dice or _USUAL_HEALING, "aimed_at": "friends"}
        effects = read_effects(healing | {"most": 1})
        return ReadMagic(replace(thing, effects=effects), f"Taken to heal {effects.amount}.")
    if form == STAFF or not subjects or not re.search(r" of |[:(]", thing.name):
        return ReadMagic(thing)
    near = spells.near(subjects[0], most=1) if form != POTION else []
    hint = f"Did you mean {near[0][1].name}?" if near else "Tap it afterwards to say."
    return ReadMagic(thing, f"What it does isn't known. {hint}")


def _subjects(name: str) -> list[str]:
    """What it may be "of", the likeliest first: "sleep", for an "old cleric scroll of sleep"."""
    plain = _LEVEL.sub("", _ARCANE.sub("", _DIVINE.sub("", name)))
    before, *rest = _VESSEL.split(plain)
    after = _trim(rest[-1]) if rest else ""
    subjects = (after, _ASIDE.split(after)[0], _trim(before))
    return [subject for subject in dict.fromkeys(map(_trim, subjects)) if subject]


def _trim(text: str) -> str:
    return _JOINING.sub("", " ".join(text.split()))


def _shipped(thing: Gear, form: str, subject: str) -> ReadMagic | None:
    item = _SHIPPED_BY_NAME.get((form, spelling(subject)))
    if item is None:
        return None
    return ReadMagic(
        replace(thing, spell=item.key), _uncharged(thing) if item.needs_charges else ""
    )


def _a_spell(thing: Gear, form: str, subject: str, spells: SpellList) -> ReadMagic | None:
    school = CLERIC if _DIVINE.search(thing.name) else MAGIC_USER
    found = spells.named(subject, school)
    if found is None:
        return None
    spell, use = found
    gear = replace(thing, spell=spell.key, is_reversed=use.is_reversed)
    if spelling(subject) != spelling(use.name) or form in (POTION, STAFF):
        return ReadMagic(gear, f"Taken to work as the spell {use.name}.")
    if form == WAND:
        return ReadMagic(gear, _uncharged(thing))
    is_on_both_lists = spells.named(subject, CLERIC) != found
    if is_on_both_lists and not _ARCANE.search(thing.name):
        return ReadMagic(gear, Guess("Taken as a magic-user's. Write “cleric scroll” if it isn't."))
    return ReadMagic(gear)


def _uncharged(thing: Gear) -> str:
    if thing.charges is None:
        return "It will never run out, unless you write its charges: “(7 charges)”."
    return ""


def says_what_it_does(before: str, part: str, spells: SpellList) -> bool:
    """As a list of treasure writes it: "Potion, healing"."""
    form = before.lower().removesuffix("s").rpartition(" ")[2]
    if form not in (POTION, SCROLL, WAND):
        return False
    return (form, spelling(part)) in _SHIPPED_BY_NAME or bool(form != POTION and spells.named(part))


def holds_one_spell(text: str, spells: SpellList) -> bool:
    """Such as "scroll of purify food and water", which is one thing."""
    scroll = _A_SCROLL.fullmatch(text)
    return bool(scroll and spells.named(_TIMES.sub("", _trim(scroll["spells"]))))


def is_its_next_spell(before: str, part: str, spells: SpellList) -> bool:
    """As "web" is in "scroll of sleep, web"."""
    if before.endswith(")") or not _A_SCROLL.fullmatch(before):
        return False
    first = _BETWEEN_SPELLS.split(part)[0]
    return any(spells.named(_TIMES.sub("", name)) for name in (part, first))


def one_scroll_each(text: str, spells: SpellList) -> list[str]:
    """A "scroll (sleep, web)" is two things to write down. Empty for anything else."""
    scroll = _A_SCROLL.fullmatch(text)
    if scroll is None or holds_one_spell(text, spells):
        return []
    names = _spells_among(scroll["spells"], spells)
    known = [name for name in names if spells.named(_TIMES.sub("", _subjects(name)[0]))]
    # In "scroll (sleep, torn)" there is just the one.
    is_a_list = len(known) > 1 or (known and text[: scroll.start("spells")].rstrip().endswith(":"))
    if len(names) < 2 or not is_a_list:
        return []
    return [f"{scroll['kind']}scroll of {_times_last(name)}" for name in names]


def _spells_among(text: str, spells: SpellList) -> list[str]:
    if text.count(")") + text.count("]") > text.count("(") + text.count("["):
        text = re.sub(r"[)\]][^)\]]*$", "", text)
    first, *rest = _BETWEEN_SPELLS.split(text)
    names = [first]
    for joint, name in zip(rest[::2], rest[1::2], strict=True):
        joined = names[-1] + joint + name
        if spells.named(joined):
            names[-1] = joined
        else:
            names.append(name)
    return [name for name in names if _subjects(name)]


def _times_last(name: str) -> str:
    times = _TIMES.search(name)
    count = re.sub(r"\D", "", times[0]) if times else ""
    return _TIMES.sub("", name) + (f" x{count}" if count else "")


_SHIPPED_BY_NAME = {
    (item.form, spelling(name)): item for item in MAGIC_ITEMS.values() for name in item.names
}
