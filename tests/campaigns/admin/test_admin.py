import pytest
from django.contrib import admin

from adventures.sample import sample_campaign
from campaigns import limits
from campaigns.accounts import sign_in_links
from campaigns.models import Campaign, Entry, Install, Member, Tracked
from sheets.models import Creature, Item
from tests.admin import OURS, act_on, an_admin, change_url, edit, url
from tests.factories import (
    CreatureFactory,
    ItemFactory,
    MemberFactory,
    MonsterFactory,
    fresh,
    put,
)
from tests.fights import Tracker
from tests.seat import fields, text


@pytest.fixture
def owner(db):
    return an_admin()


def test_every_model_has_an_admin_whose_pages_open_and_save_untouched(owner):
    gm, _ = sample_campaign.install()
    sign_in_links.sign_in_link(gm)
    MonsterFactory(owner=gm)
    Install.objects.create()
    entries = Entry.objects.count()
    for model in OURS:
        assert admin.site.is_registered(model)
        assert owner.get(url(model, "changelist"), {"q": "a"}).status_code == 200
        assert owner.get(url(model, "add")).status_code in (200, 403)
        if row := model._default_manager.first():
            opened = owner.get(change_url(row))
            assert opened.status_code == 200
            if isinstance(row, Tracked):
                saved = owner.post(change_url(row), fields(opened))
                assert saved.status_code == 302, (model, saved.context["errors"])
    assert Entry.objects.count() == entries


def test_an_edit_is_logged_reaches_players_and_can_be_undone(owner, gm, hero):
    owner.post(change_url(hero), fields(owner.get(change_url(hero))) | {"hp": 0})
    assert fresh(hero).dead
    assert gm.last.by == "owner (admin)"
    assert fresh(gm.campaign).player_revision == 1
    gm.undo()
    assert (fresh(hero).hp, fresh(hero).dead) == (8, False)


def test_a_form_left_open_writes_only_what_was_edited(owner, gm, hero):
    opened = fields(owner.get(change_url(hero)))
    gm.tap("hit-points", who=hero.pk, amount=3)
    owner.post(change_url(hero), opened | {"name": "Isolde"})
    assert (fresh(hero).name, fresh(hero).hp) == ("Isolde", 5)


def test_a_form_left_open_cannot_overwrite_play_unawares(owner, gm, hero):
    opened = fields(owner.get(change_url(hero)))
    gm.tap("hit-points", who=hero.pk, amount=3)
    refused = owner.post(change_url(hero), opened | {"hp": 7})
    assert "HP is now “5”" in text(refused)
    assert fresh(hero).hp == 5
    owner.post(change_url(hero), fields(refused))
    assert fresh(hero).hp == 7


@pytest.mark.parametrize("bad", [{"hit_dice": "lots"}, {"attacks": "bite 1d0"}, {"hidden": "on"}])
def test_the_rules_limits_hold(owner, hero, bad):
    response = owner.post(change_url(hero), fields(owner.get(change_url(hero))) | bad)
    assert "correct the error" in text(response)


def test_a_row_cannot_point_into_another_campaign(owner, hero):
    data = fields(owner.get(change_url(hero))) | {"player": MemberFactory().pk}
    assert "belongs to another campaign" in text(owner.post(change_url(hero), data))


def test_adding_goes_through_the_runner(owner, gm, hero):
    data = {"campaign": gm.campaign.pk, "owner": hero.pk, "name": "Idol"}
    owner.post(url(Item, "add"), fields(owner.get(url(Item, "add"))) | data)
    assert gm.last.added(Item) == Item.objects.get(name="Idol").pk


def test_a_new_campaign_seats_the_admin_as_its_gm(owner):
    owner.post(url(Campaign, "add"), fields(owner.get(url(Campaign, "add"))) | {"name": "Club"})
    assert Member.objects.get(campaign__name="Club", role="gm").user.username == "owner"


def test_archiving_the_running_fight_frees_the_clock(owner, gm, hero):
    fight = Tracker(gm, "orc").start().roster.fight
    owner.post(url(type(fight), "changelist"), {"action": "archive", "_selected_action": fight.pk})
    assert fresh(gm.campaign).round is None


def test_nothing_of_play_is_deleted_and_the_log_is_read_only(owner, gm, hero):
    gm.tap("roll", roll="d6")
    assert owner.post(url(type(hero), "delete", hero.pk), {"post": "yes"}).status_code == 403
    assert owner.post(change_url(gm.last), {"by": "x"}).status_code == 403


def test_the_log_says_what_each_value_was_and_became(owner, gm, hero):
    edit(owner, hero, hp=5, away="on", player="")
    assert "HP 8 → 5; player Player → (empty); away tonight no → yes" in gm.said
    assert not gm.last.player_lines


def test_a_house_rule_is_changed(owner, gm, player):
    edit(owner, gm.campaign, shields="sunder")
    assert "On: lose the shield" in player.read("house-rules")


def test_two_edits_that_are_each_fine_cannot_break_a_limit_together(owner, gm, hero):
    put(hero, hp=4)
    opened = fields(owner.get(change_url(hero)))
    put(hero, hp=8)
    assert "more than the maximum" in text(owner.post(change_url(hero), opened | {"max_hp": 5}))
    assert fresh(hero).max_hp == 8


def test_a_refusal_comes_back_in_the_form_as_it_was_typed(owner, gm, monkeypatch):
    monkeypatch.setattr(limits, "limits", [limits.Limit(Item, 0, "No room for {}.")])
    data = fields(owner.get(url(Item, "add"))) | {"campaign": gm.campaign.pk, "name": "Idol"}
    response = owner.post(url(Item, "add"), data)
    assert "No room for 0." in text(response)
    assert fields(response)["name"] == ["Idol"]


def test_a_page_lists_its_parts_and_saves_after_one_has_gone(owner, hero):
    item = ItemFactory(owner=hero)
    opened = owner.get(change_url(hero))
    assert change_url(item) in opened.text
    put(item, archived=True)
    assert owner.post(change_url(hero), fields(opened) | {"name": "Isolde"}).status_code == 302


def test_suggestions_are_unarchived_and_from_the_same_campaign(owner, gm, hero):
    CreatureFactory(campaign=gm.campaign, archived=True)
    CreatureFactory(campaign=MemberFactory().campaign)
    page = owner.get(change_url(ItemFactory(owner=hero)))
    assert f'"/admin/autocomplete/?campaign={gm.campaign.pk}"' in page.text
    query = {"app_label": "sheets", "model_name": "item", "field_name": "owner"}
    found = owner.get("/admin/autocomplete/", query | {"campaign": gm.campaign.pk}).json()
    assert [each["text"] for each in found["results"]] == ["Ysolde"]


def test_an_archived_row_stays_where_it_is_pointed_at_but_cannot_be_chosen(owner, gm, hero):
    gone = CreatureFactory(campaign=gm.campaign, archived=True)
    item = ItemFactory(owner=gone)
    edit(owner, item, name="Idol")
    assert (fresh(item).name, fresh(item).owner) == ("Idol", gone)
    assert "valid choice" in text(edit(owner, ItemFactory(owner=hero), owner=gone.pk))


def test_a_list_is_searched_and_filtered_by_campaign(owner, gm, hero):
    CreatureFactory(campaign=MemberFactory().campaign, name="Stranger")
    for query in ({"campaign": gm.campaign.pk}, {"q": "ysol"}):
        found = owner.get(url(Creature, "changelist"), query).context["cl"].result_list
        assert list(found) == [hero]


def test_a_campaign_is_archived_and_restored(owner, gm):
    act_on(owner, "archive", gm.campaign)
    assert gm.get("table").status_code == 404
    assert "Restored" in text(act_on(owner, "restore", gm.campaign))
    assert gm.get("table").status_code == 200


def test_a_creatures_form_says_what_a_blank_figure_means(owner, hero):
    assert text(owner.get(change_url(hero))).count("Leave it blank") == 8
