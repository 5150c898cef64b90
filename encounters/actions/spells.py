"""Spells under way in a fight: begun, lost or released (P8, P12)."""

from campaigns.act import Act
from encounters.display import spell_lines, wording
from encounters.models import Duel
from encounters.now_list.handlers import Button, LineHandler, SaveHandler, fight_url
from encounters.now_list.results import Results, first_dice
from encounters.state.roster import Roster
from rules import magic_dice
from rules.checks import Saver
from rules.combat.spells import (
    CONCENTRATION,
    BeginSpell,
    Concentrate,
    Fizzle,
    OpenTheBook,
    ReleaseSpell,
    SpellLine,
    too_late_to_begin,
)
from rules.dice import Dice
from rules.effects import Aim, resolve
from rules.effects.resolving import as_magic
from sheets.actions import rolls
from sheets.targets import as_target
from spellbooks.actions import spellcasting
from spellbooks.actions.spellcasting import Landing
from spellbooks.models import Casting
from spellbooks.ways import way_of


class BeginSpellHandler(LineHandler[SpellLine], handles=BeginSpell):
    verb = "Do it"
    players_may = True

    def describe(self, roster: Roster, line: SpellLine, *, for_players: bool = False) -> str:
        return f"begins {roster.castings[line.spell.id]}"

    def perform(self, act: Act, roster: Roster, line: SpellLine, *, sure: bool) -> None:
        casting = roster.castings[line.spell.id]
        ensure_begun(act, roster, casting)
        caster = casting.creature
        act.say(caster.named, " begins ", spellcasting.titled(casting), ".", secret=caster.secret)


class OpenTheBookHandler(BeginSpellHandler, handles=OpenTheBook):
    pass


class FizzleHandler(LineHandler[Fizzle], handles=Fizzle):
    verb = "Do it"

    def describe(self, roster: Roster, line: Fizzle, *, for_players: bool = False) -> str:
        return "the spell is lost"

    def perform(self, act: Act, roster: Roster, line: Fizzle, *, sure: bool) -> None:
        lose(act, roster, roster.castings[line.spell.id], "can't finish")


class ConcentrateHandler(SaveHandler[Concentrate], handles=Concentrate):
    overrule = "Keeps it"
    players_may = True

    def describe(self, roster: Roster, line: Concentrate, *, for_players: bool = False) -> str:
        chance = roster.everyone[line.spell.caster].chance_to_save(CONCENTRATION)
        return f"{wording.percent(chance)} · hurt: save to keep the spell"

    def saver(self, roster: Roster, line: Concentrate) -> Saver:
        caster = roster.everyone[line.spell.caster]
        return Saver("", caster.saves[CONCENTRATION], caster.save_bonus(CONCENTRATION))

    def perform(self, act: Act, roster: Roster, line: Concentrate, *, sure: bool) -> None:
        caster = roster.everyone[line.spell.caster]
        if sure:
            act.say(caster.creature.named, " keeps the spell.", secret=caster.creature.secret)
        elif not rolls.save(act, [caster], CONCENTRATION)[0]:
            lose(act, roster, roster.castings[line.spell.id], "is interrupted")


class ReleaseSpellHandler(LineHandler[ReleaseSpell], handles=ReleaseSpell):
    players_may = True
    wraps = True

    def title(self, roster: Roster, line: ReleaseSpell) -> str:
        return f"{super().title(roster, line)} casts {roster.castings[line.spell.id]}"

    def describe(self, roster: Roster, line: ReleaseSpell, *, for_players: bool = False) -> str:
        return spell_lines.what_will_happen(roster, line, for_players=for_players)

    def results(
        self, roster: Roster, line: ReleaseSpell, *, for_players: bool = False
    ) -> Results | None:
        effects, casting = line.spell.effects, roster.castings[line.spell.id]
        assert effects is not None
        if for_players and (effects.most or effects.hit_dice):
            return None  # Which dice it needs depends on its targets' Hit Dice.
        caster = roster.caster(casting.creature_id)
        ids = [casting.creature_id] if effects.aimed_at == Aim.CASTER else line.targets
        targets = [as_target(roster.everyone[pk]) for pk in ids]

        def cast(dice: Dice) -> None:
            if casting.dice:
                magic_dice.roll(casting.dice, dice, str(casting.creature))
            elif effects.does_anything:
                power = way_of(caster, casting.way).power(casting)
                resolve(as_magic(effects), power, targets, dice)

        return first_dice(roster, cast, for_players=for_players)

    def once_done(self, roster: Roster, line: ReleaseSpell) -> str:
        return ""  # The GM may have changed it, and the log says what it did.

    def reminder(self, roster: Roster, line: ReleaseSpell) -> str:
        return spell_lines.who_is_immune(roster, line)

    def dialog(self, roster: Roster, line: ReleaseSpell) -> Button:
        label = "Resolve" if line.needs_a_decision else "Change"
        return Button(label, fight_url(roster, "release-spell", line.spell.id))

    def perform(self, act: Act, roster: Roster, line: ReleaseSpell, *, sure: bool) -> None:
        assert line.spell.effects is not None
        targets = [roster.everyone[pk] for pk in line.targets]
        release(act, roster, roster.castings[line.spell.id], Landing(line.spell.effects, targets))


def must_wait(act: Act) -> bool:
    """Whether a spell that is declared now is for the next round."""
    roster = Roster.running(act.campaign)
    return roster is not None and too_late_to_begin(roster.sequence.options, roster.fight.phase)


def ensure_begun(act: Act, roster: Roster, casting: Casting) -> None:
    if casting.state == Casting.State.DECLARED:
        spellcasting.begin(act, roster.caster(casting.creature_id), casting)


def lose(act: Act, roster: Roster, casting: Casting, why: str) -> None:
    ensure_begun(act, roster, casting)
    spellcasting.lose(act, casting, why)
    _close_duels(act, roster, casting)


def release(act: Act, roster: Roster, casting: Casting, landing: Landing) -> None:
    ensure_begun(act, roster, casting)
    _close_duels(act, roster, casting)
    spellcasting.finish(act, roster.caster(casting.creature_id), casting, landing)


def abandon(act: Act, roster: Roster) -> None:
    """The fight is over: what was only declared is forgotten, and what was begun is lost."""
    for casting in list(roster.castings.values()):
        if casting.state == Casting.State.BEGUN:
            lose(act, roster, casting, "stops")
        else:
            act.remove(casting)


def _close_duels(act: Act, roster: Roster, casting: Casting) -> None:
    for duel in roster.duels.values():
        if duel.casting_id == casting.pk:
            act.change(duel, state=Duel.State.OVER)
