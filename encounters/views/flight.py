"""Taps for a side's flight, the chase after it, and coming back (F3, E5)."""

from django.http import QueryDict

from campaigns.act import Act, Stale
from campaigns.web import clean, tap
from encounters.actions import flight, retreats
from encounters.forms.tracker import ChaseForm
from encounters.views.access import open_fight, run_by_me, side_in
from rules.evasion import BAITS, TERRAIN


@tap(gm=True)
def flee(act: Act, data: QueryDict, fight_id: int, side_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    flight.flee(act, roster, side_in(roster, side_id))


@tap(gm=True)
def chase(act: Act, data: QueryDict, fight_id: int, side_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    side, step = side_in(roster, side_id), clean(ChaseForm(data))["step"]
    if step in BAITS:
        flight.drop(act, roster, side, step)
    elif step in TERRAIN:
        flight.evade(act, roster, side, TERRAIN[step])
    elif step == "caught":
        flight.catch(act, roster, side)
    else:
        flight.get_away(act, roster, side)


@tap()
def rejoin(act: Act, data: QueryDict, fight_id: int, creature_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    run_by_me(act.me, roster, [creature_id])
    if not roster.fight.running:
        raise Stale("This fight isn't running.")
    retreats.come_back(act, roster, roster.everyone[creature_id])
