"""Declaring, and working through the Now list. Players do both for their own, from a phone."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.http import Http404, QueryDict

from campaigns.act import Act, Stale
from campaigns.models import Member
from campaigns.web import Editor, clean, editor, fetch, tap
from encounters.actions import declarations, rounds
from encounters.forms.declarations import DeclarationForm
from encounters.forms.targets import ids_in
from encounters.forms.tracker import ResistForm
from encounters.models import Deed
from encounters.now_list import listing, perform, results
from encounters.now_list.handlers import handler_for, results_of
from encounters.state.roster import Roster
from encounters.views.access import fight_to_act_in, open_fight, picked_in, run_by_me
from rules.combat.declarations import Intent
from rules.combat.now_line import NowLine, out_of_turn
from rules.refusal import Refusal
from sheets.actions import damage_reduction


def _actors(roster: Roster, data: QueryDict) -> tuple[list[int], Intent]:
    """Those named; or a squad, narrowed to any of it who are picked; or else the picked."""
    battle, picked = roster.battle, ids_in(data, "who")
    ids = ids_in(data, "actors")
    if not ids and (squad := next((s for s in battle.squads if s.key == data.get("squad")), None)):
        ids = [pk for pk in picked if pk in squad.members] or list(squad.members)
    ids = ids or picked
    if not ids:
        raise Refusal("Pick who it is for first.")
    if not all(pk in battle.fighters for pk in ids):
        raise Http404("That creature isn't here any more.")
    ids = [fighter.id for fighter in battle.standing(ids)] or ids
    return ids, battle.squad_of(ids[0]).intent


@editor(with_query=True)
def declare(me: Member, data: QueryDict | None, query: QueryDict, fight_id: int) -> Editor:
    asked = query if data is None else data
    # The GM may still open it afresh once the fight is over, as for a parting shot.
    any_fight_will_do = me.is_gm and asked.get("in_fight") != "yes"
    roster = open_fight(me, fight_id) if any_fight_will_do else fight_to_act_in(me, fight_id)
    actors, was = _actors(roster, asked)
    run_by_me(me, roster, actors)
    form = DeclarationForm(data, roster, actors, was, is_gm=me.is_gm)

    def save(act: Act) -> None:
        intent = form.intent
        at_once = form.data.keys() & {"now", "sure", "dice"}
        if not (me.is_gm and at_once and intent.action.needs_a_target):
            declarations.declare(act, roster, actors, intent)
        else:
            declarations.store(act, roster, actors, intent)
            declarations.interrupt_movers(act, roster, actors, intent)
            _act_at_once(act, roster.again(), actors, intent, sure="sure" in form.data)

    name = roster.named(actors).text
    return Editor(name, form, save, "Declare", template="encounters/declare.html")


def _act_at_once(act: Act, roster: Roster, actors: list[int], intent: Intent, sure: bool) -> None:
    """Whatever the phase."""
    squad = replace(roster.battle.squad_of(actors[0]), members=tuple(actors), intent=intent)
    found = out_of_turn(roster.battle, squad)
    if not found:
        raise Refusal("They can't act, or have nobody left to attack.")
    for line in found:
        perform.perform(act, roster, line, sure=sure)
        roster = roster.again()


@tap(gm=True)
def charge(act: Act, data: QueryDict, fight_id: int) -> None:
    declarations.charge(act, open_fight(act.me, fight_id))


@tap()
def do(act: Act, data: QueryDict, fight_id: int) -> None:
    roster = fight_to_act_in(act.me, fight_id)
    key = data.get("line", "")
    if not act.me.is_gm:
        line = next((line for line in listing.up_now(roster) if line.key == key), None)
        # One answer for all that isn't theirs, so that guessing at keys finds out nothing.
        mine = line and handler_for(line).players_may and _is_mine(act.me, roster, line.who)
        if not mine:
            raise Stale("That isn't yours to roll just now.")
    line = listing.find(roster, key)
    if results.box_name(0) in data:
        _take_results(act, roster, line, data)
    perform.perform(act, roster, line, sure=act.me.is_gm and "sure" in data)


def _take_results(act: Act, roster: Roster, line: NowLine, data: QueryDict) -> None:
    """Put what was typed on the line into the action's dice."""
    handler = handler_for(line)
    if results.is_blank(data):
        act.dice.stop_asking()
        return
    taken = results_of(roster, line, for_players=not act.me.is_gm)
    if taken is None:
        raise Stale("That line no longer has those dice to roll.")
    act.dice.take_in_order(taken.read(data))
    if not handler.asks_for_more_dice:
        act.dice.stop_asking()


def _is_mine(me: Member, roster: Roster, ids: tuple[int, ...]) -> bool:
    try:
        run_by_me(me, roster, ids)
    except (Http404, PermissionDenied, Refusal):
        return False
    return True


@tap(gm=True)
def skip(act: Act, data: QueryDict, fight_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    perform.skip(act, roster, listing.find(roster, data.get("line", "")))


@tap(gm=True)
def move_up(act: Act, data: QueryDict, fight_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    perform.move_up(act, roster, listing.find(roster, data.get("line", "")))


@tap(gm=True)
def reopen(act: Act, data: QueryDict, fight_id: int, deed_id: int) -> None:
    perform.reopen(act, fetch(act.me, Deed.objects.filter(fight=fight_id), deed_id))


@tap(gm=True)
def resolve(act: Act, data: QueryDict, fight_id: int) -> None:
    rounds.roll_all(act, open_fight(act.me, fight_id), data.get("seen", ""))


@tap(gm=True)
def resist(act: Act, data: QueryDict, fight_id: int, creature_id: int) -> None:
    (who,) = picked_in(open_fight(act.me, fight_id), [creature_id])
    damage_reduction.resist(act, who.creature, **clean(ResistForm(data)))
