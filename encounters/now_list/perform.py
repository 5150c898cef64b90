"""Doing one line of the Now list, skipping or moving it, or rolling them all."""

from campaigns.act import Act, Stale
from campaigns.log.lines import strong
from encounters.actions import holds, outcome
from encounters.display import wording
from encounters.models import Deed
from encounters.models.fight import store_line_id
from encounters.now_list import listing
from encounters.now_list.handlers import handler_for
from encounters.state.roster import Roster
from rules.combat import tactics
from rules.combat.now_line import NowLine
from rules.combat.special_attacks import SaveAgainst
from rules.combat.spells import BeginSpell
from rules.refusal import Refusal
from sheets.actions import damage_reduction


def record(act: Act, roster: Roster, line: NowLine, *, skipped: bool = False) -> None:
    if not roster.fight.running:
        return
    handler, about = handler_for(line), store_line_id(line.id)
    act.add(
        Deed,
        fight=roster.fight,
        round=roster.fight.round,
        phase=roster.fight.phase,
        kind=about.pop("kind"),
        about=about,
        who=list(line.who),
        pairs=[] if skipped and line.idle else [list(pair) for pair in line.pairs],
        skipped=skipped,
        title=handler.title(roster, line)[:200],
        said="skipped" if skipped else handler.once_done(roster, line)[:200],
    )


def perform(act: Act, roster: Roster, line: NowLine, *, sure: bool = False) -> None:
    if line.idle or line.needs_a_decision:
        raise Refusal(f"{wording.who(roster, line.who)}: that needs a choice first.")
    record(act, roster, line)
    if line.uses:
        damage_reduction.close_offers(act, (roster.everyone[pk] for pk in line.who))
    earlier = len(act.written)
    handler_for(line).perform(act, roster, line, sure=sure)
    holds.end_broken(act, act.written[earlier:])  # Now, so that the freed can still act.


def skip(act: Act, roster: Roster, line: NowLine) -> None:
    """It didn't happen, or the table dealt with it by hand."""
    record(act, roster, line, skipped=True)
    handler_for(line).skip(act, roster, line)
    act.quiet = True
    act.say(roster.named(line.who), ": ticked off.", secret=True)
    if not roster.unseen(line.who):
        act.show()


def reopen(act: Act, deed: Deed) -> None:
    """Give a go back. What it did stays done; Undo is for taking that back."""
    act.remove(deed)
    act.quiet = True
    act.say(f"{deed}: back on the list.", secret=True)
    act.show()


def move_up(act: Act, roster: Roster, line: NowLine) -> None:
    """Put it before the waiting line above it (P5)."""
    fight, listed = roster.fight, listing.everything(roster)
    at = next(n for n, each in enumerate(listed) if each.line == line)
    above = [n for n, each in enumerate(listed[:at]) if each.line and not each.id.urgent]
    if not above:
        return
    listed.insert(above[-1], listed.pop(at))
    lines = [store_line_id(each.id) for each in listed]
    act.change(fight, order={"at": [fight.round, fight.phase], "lines": lines})
    act.quiet = True
    act.say(f"{wording.who(roster, line.who)} will go earlier.", secret=True)


def roll_all(act: Act, roster: Roster) -> None:
    """Do everything that is up, in order, as far as the first thing that needs a decision."""
    has_a_heading = _say_what_is_rolled(act, roster)
    before = {pk: who.creature.health for pk, who in roster.everyone.items()}
    moment, done, undecided = roster.token, 0, None
    were_due = {save.id for save in roster.battle.saves}
    # Should those who are acting all fall, the next turn isn't taken for them.
    while roster.token == moment:
        line = next((each for each in listing.up_now(roster) if not each.idle), None)
        if line is None or line.needs_a_decision:
            undecided = line
            break
        is_new = isinstance(line, SaveAgainst) and line.save.id not in were_due
        if is_new and any(roster.battle.fighters[pk].player_character for pk in line.who):
            break  # So that its player can roll it.
        earlier = len(act.written)
        perform(act, roster, line)
        roster = roster.after_writing(act.written[earlier:])
        done += 1
    if not done and undecided:
        advice = ""
        if tactics.is_out_of_targets(roster.battle, undecided.squad):
            advice = " Charge gives new targets to all who have none."
        raise Stale(f"{wording.who(roster, undecided.who)} needs a choice first.{advice}")
    if not done:
        raise Stale("There is nothing left to roll here.")
    if has_a_heading and (toll := outcome.toll(roster, before)):
        act.say(toll, at=1)
    if undecided:
        act.say(strong(f"{wording.who(roster, undecided.who)} needs a choice."), secret=True)


def _say_what_is_rolled(act: Act, roster: Roster) -> bool:
    """A phase, or a side's whole turn, gets a heading. One group's turn needs none."""
    if roster.battle.saves and all(
        line.idle or isinstance(line, SaveAgainst) for line in listing.up_now(roster)
    ):
        return False
    if side := roster.acting_side:
        unseen = all(who.creature.secret for who in roster.members_of(side))
        act.say("Rolling for ", roster.side_named(side), ".", secret=unseen)
    elif roster.phase.name:
        verb = "are" if roster.phase.name.endswith("s") else "is"
        act.say(f"{roster.phase.name} {verb} rolled.")
    return bool(side or roster.phase.name)


def roll_saves_left(act: Act, roster: Roster) -> None:
    """Ending the fight, or running from it, doesn't draw the poison."""
    for line in list(SaveAgainst.due(roster.battle)):
        perform(act, roster, line)


def begin_declared_spells(act: Act, roster: Roster) -> None:
    """A GM who passes their phase by hasn't decided that nobody casts."""
    battle = roster.battle

    def place(line: NowLine) -> tuple[object, ...]:
        return roster.sequence.place(battle, line.id, battle.fighters[line.who[0]])

    for line in sorted(BeginSpell.due(battle), key=place):
        act.quiet = False
        perform(act, roster, line)
