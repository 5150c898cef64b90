"""Taps that start, move on and end a fight."""

from django.http import QueryDict
from django.urls import reverse

from campaigns.act import Act
from campaigns.models import Entry, Member
from campaigns.web import Editor, clean, editor, tap
from encounters.actions import experience, reordering, rounds
from encounters.forms.tracker import JumpForm
from encounters.models import Fight
from encounters.views.access import find_fight, open_fight, unit_in
from sheets.actions import sharing
from sheets.forms.sharing import SharingForm
from sheets.hirelings import payroll


def _to_new_fight(entry: Entry) -> str:
    return reverse("tracker", args=[entry.campaign_id, entry.added(Fight)])


def _to_table(entry: Entry) -> str:
    return reverse("table", args=[entry.campaign_id])


@tap(gm=True, then=_to_new_fight)
def prepare(act: Act, data: QueryDict) -> None:
    rounds.prepare(act)


@tap(gm=True)
def start(act: Act, data: QueryDict, fight_id: int) -> None:
    rounds.start(act, find_fight(act.me, fight_id))


@tap(gm=True, then=_to_table)
def pause(act: Act, data: QueryDict, fight_id: int) -> None:
    rounds.stop(act, find_fight(act.me, fight_id), Fight.State.PAUSED)


@tap(gm=True)
def end(act: Act, data: QueryDict, fight_id: int) -> None:
    rounds.stop(act, find_fight(act.me, fight_id), Fight.State.OVER)


@tap(gm=True, then=_to_table)
def discard(act: Act, data: QueryDict, fight_id: int) -> None:
    rounds.discard(act, find_fight(act.me, fight_id))


@tap(gm=True)
def advance(act: Act, data: QueryDict, fight_id: int) -> None:
    rounds.advance(act, open_fight(act.me, fight_id), data.get("seen", ""))


@tap(gm=True)
def jump(act: Act, data: QueryDict, fight_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    rounds.jump(act, roster, data.get("seen", ""), clean(JumpForm(data))["phase"])


@editor(gm=True)
def share_out(me: Member, data: QueryDict | None, fight_id: int | None = None) -> Editor:
    """After a fight its survivors share its XP; at any other time, whoever is here shares all."""
    roster = None if fight_id is None else open_fight(me, fight_id)
    fights = [roster] if roster else experience.unshared(me.campaign)
    owed = {each.fight: experience.xp_owed(each) for each in fights}
    party = sharing.sharers(me.campaign)
    present = {c.pk for c in party if not c.away and (roster is None or c.pk in roster.everyone)}
    by_name = [(fight.name, xp) for fight, xp in owed.items() if xp]
    form = SharingForm(data, party, present, by_name, payroll.coin_terms(me.campaign))

    def save(act: Act) -> None:
        xp, stashed = form.cleaned_data["xp"] or 0, form.cleaned_data["stashed"]
        sharing.share_typed(act, form.division, xp, form.coins, stashed=stashed)
        experience.record_sharing(act, fights, xp)

    return Editor("Share out XP and coins", form, save, "Share it out")


@tap(gm=True)
def win_tie(act: Act, data: QueryDict, fight_id: int, group_id: int) -> None:
    roster = open_fight(act.me, fight_id)
    reordering.win_tie(act, roster, unit_in(roster, group_id))
