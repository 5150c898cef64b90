"""Declaring, beginning and finishing a spell. Outside a fight these all happen at once."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from campaigns.act import Act, Stale
from campaigns.actions import gm_override
from campaigns.log.lines import Part, Span, gm_only, harm
from rules import conditions, spell_slots, words
from rules.refusal import Refusal
from spellbooks.casters import Caster
from spellbooks.models import Casting, Ruling

# Fights add here whether a spell that is declared now is for the next round.
must_wait: list[Callable[[Act], bool]] = []


@dataclass(frozen=True)
class SpellPlan:
    """A spell as it was composed: of Words, or else for a slot of some level."""

    name: str = ""
    words: list[str] = field(default_factory=list)
    keep: str = ""
    slot: int | None = None


def check(caster: Caster, draft: SpellPlan) -> None:
    who = caster.who
    if reason := conditions.cannot_cast(who.conditions) or (who.beast and who.beast.name):
        raise Refusal(f"{who.creature} can't cast just now ({reason.lower()}).")
    if not who.creature.health.standing:
        raise Refusal(f"{who.creature} is down, and can't cast.")
    if draft.slot:
        spell_slots.check_slot(caster.slots, caster.book.slots_used, draft.slot)
    else:
        words.check_spell(draft.words, caster.ready)


def cast_now(act: Act, caster: Caster, draft: SpellPlan, *, anyway: bool = False) -> None:
    casting, ruling = _new_casting(act, caster, draft, anyway)
    begin(act, caster, casting)
    finish(act, casting, ruling)


def declare(act: Act, caster: Caster, draft: SpellPlan, *, anyway: bool = False) -> None:
    """In a fight, for this round if there is still time to begin it."""
    campaign, creature = act.campaign, caster.who.creature
    if any(casting.state == Casting.State.BEGUN for casting in caster.under_way):
        raise Refusal(f"{creature} is still in the middle of a spell.")
    for earlier in caster.under_way:
        act.remove(earlier)
    casting, ruling = _new_casting(act, caster, draft, anyway)
    too_late = any(waits(act) for waits in must_wait)
    act.change(casting, due_at=campaign.clock + 1 if too_late else campaign.clock)
    act.say(
        creature.named,
        " declares",
        gm_only(f": {casting}"),
        ".",
        ruling,
        secret=creature.is_monster,
    )
    act.quiet = not ruling
    if not creature.secret:
        act.show()


def take_back(act: Act, caster: Caster) -> None:
    """A spell only declared costs nothing."""
    declared = [c for c in caster.under_way if c.state == Casting.State.DECLARED]
    if not declared:
        raise Stale("That spell has already been begun.")
    act.remove(declared[0])
    caster.say(act, " thinks better of the spell.")


def lose(act: Act, casting: Casting, why: str) -> None:
    act.change(casting, state=Casting.State.LOST)
    creature = casting.creature
    act.say(creature.named, f" {why}: ", titled(casting), harm(" is lost."), secret=creature.secret)


def _new_casting(act: Act, caster: Caster, draft: SpellPlan, anyway: bool) -> tuple[Casting, str]:
    if not draft.slot and not draft.words:
        raise Refusal("Tap one, two or three Words first.")
    ruling = gm_override.allow(act, partial(check, caster, draft), anyway=anyway)
    words.crossed_off(draft.words, draft.keep)
    casting = act.add(
        Casting,
        creature=caster.who.creature,
        name=(draft.name or " ".join(draft.words))[:100],
        words=draft.words,
        keep=draft.keep if len(draft.words) > 1 else "",
        slot=draft.slot,
    )
    return casting, ruling


def begin(act: Act, caster: Caster, casting: Casting) -> None:
    """The cost is paid now, since a spell that is lost costs the same (W8)."""
    if casting.slot:
        caster.write(act, slots_used=spell_slots.spend(caster.book.slots_used, casting.slot))
    spent = words.crossed_off(casting.words, casting.keep)
    for word in caster.words:
        if word.text in spent and word.memorised:
            act.change(word, crossed_off=True)
    act.change(casting, state=Casting.State.BEGUN)


def finish(act: Act, casting: Casting, aside: Part = "") -> None:
    creature = casting.creature
    act.change(casting, state=Casting.State.CAST)
    keeping = f", keeping {casting.keep}" if casting.keep else ""
    named_apart = casting.words and casting.name.casefold() != " ".join(casting.words).casefold()
    cost = f" ({' + '.join(casting.words)}{keeping})" if named_apart else keeping
    act.say(
        [creature.named, " casts ", titled(casting), gm_only(cost, when=creature.is_monster), "."],
        aside,
        secret=creature.secret,
    )
    if ruling := ruling_on(act.campaign.pk, casting.combination):
        act.say(Span(f"As ruled before: {ruling}", "soft"), secret=creature.is_monster)


def titled(casting: Casting) -> Span:
    """Players see a monster cast, but don't hear the spell's name."""
    return Span(casting.name, "spell", public="a spell" if casting.creature.is_monster else None)


def ruling_on(campaign_id: int, combination: str) -> str:
    found = Ruling.objects.filter(campaign=campaign_id, combination=combination).first()
    return found.text if found else ""


def rule(act: Act, casting: Casting, text: str) -> None:
    found = Ruling.objects.filter(campaign=act.campaign, combination=casting.combination).first()
    if found is None and text:
        act.add(Ruling, combination=casting.combination, text=text)
    elif found is None or not act.change(found, text=text):
        return
    told = f": {text}" if text else " is withdrawn."
    act.say("The ruling on ", titled(casting), told, secret=casting.secret)
    act.show()
