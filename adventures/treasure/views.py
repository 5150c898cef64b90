"""Taking a hoard or a fight's loot, and naming a magic item."""

from django.http import QueryDict

from adventures import access
from adventures.models import Room
from adventures.treasure import actions
from adventures.treasure.actions import Unidentified
from adventures.treasure.after_a_fight import loot_lists
from adventures.treasure.battlefield import Battlefield
from adventures.treasure.forms import HoardForm, MagicItemForm
from adventures.treasure.hoards import HoardLeft, hoard_at
from campaigns.act import Act, Stale
from campaigns.models import Campaign, Member
from campaigns.web import Editor, editor, tap
from encounters.models import Fight
from encounters.views.access import open_fight
from sheets import price_list
from sheets.access import my_item


def _as_shown(campaign: Campaign, room: Room, place: int, data: QueryDict) -> HoardLeft:
    """A card may show only some of a hoard's lines, and then sends their places."""
    hoard, only = hoard_at(campaign, room, place), data.get("only", "").split()
    return hoard.only([at for at in range(len(hoard.lines)) if str(at) in only]) if only else hoard


@tap(gm=True)
def take_hoard(act: Act, data: QueryDict, room_id: int, hoard_place: int) -> None:
    room = access.find_room(act.me, room_id)
    hoard = _as_shown(act.campaign, room, hoard_place, data)
    actions.check_unchanged(hoard, data.get("seen", ""))
    actions.take_all(act, room, hoard)


@editor(gm=True, with_query=True)
def correct_hoard(
    me: Member, data: QueryDict | None, room_id: int, hoard_place: int, query: QueryDict
) -> Editor:
    room = access.find_room(me, room_id)
    hoard = _as_shown(me.campaign, room, hoard_place, query if data is None else data)
    actions.check_unchanged(hoard, hoard.token if data is None else data.get("seen", ""))
    form = HoardForm(data, hoard, me.campaign, query.get("only", ""))

    def save(act: Act) -> None:
        to = form.party.get(form.cleaned_data["to"])
        got = actions.find(act, form.things, to, Unidentified(form.cleaned_data["unidentified"]))
        actions.remember(act, room, hoard, form.left, got)

    label = hoard.hoard.label if hoard.hoard else "Treasure"
    return Editor(
        f"Carried from {room}" if form["only"].value() else label,
        form,
        save,
        "Hand it over",
        rolls=True,
        template="adventures/treasure/correct_hoard.html",
        context={"ids": {"campaign": me.campaign_id, "room": room_id, "place": hoard_place}},
    )


@tap(gm=True)
def cross_off_hoard(act: Act, data: QueryDict, room_id: int, hoard_place: int) -> None:
    room = access.find_room(act.me, room_id)
    hoard = _as_shown(act.campaign, room, hoard_place, data)
    actions.check_unchanged(hoard, data.get("seen", ""))
    actions.cross_off(act, room, hoard)


@tap(gm=True)
def restock_hoard(act: Act, data: QueryDict, room_id: int, hoard_place: int) -> None:
    room = access.find_room(act.me, room_id)
    actions.restock(act, room, hoard_at(act.campaign, room, hoard_place))


@tap(gm=True)
def take_loot(act: Act, data: QueryDict, fight_id: int) -> None:
    roster, part = open_fight(act.me, fight_id), data.get("part", "")
    if roster.fight.state != Fight.State.OVER:
        raise Stale("This fight isn't over.")
    actions.take_loot(act, roster.fight, part, loot_lists(Battlefield(roster)).get(part, []))


@editor(gm=True)
def name_magic_item(me: Member, data: QueryDict | None, item_id: int) -> Editor:
    item, adventure = my_item(me, item_id), access.in_play(me.campaign)
    tables = access.tables_of(me.campaign, adventure.pk) if adventure else []
    form = MagicItemForm(data, tables, price_list.of(me.campaign))

    def save(act: Act) -> None:
        is_known = form.cleaned_data["is_known"]
        if table := form.tables.get(form.cleaned_data.get("table", "")):
            actions.roll_magic(act, item, table, is_known=is_known)
        else:
            actions.name_magic(act, item, form.cleaned_data["name"], is_known=is_known)

    title = f"{item} ({item.note})" if item.note else str(item)
    return Editor(title, form, save, "Name it", rolls=True)
