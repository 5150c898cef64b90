import io
import zipfile

import pytest
from django.contrib.messages import get_messages
from django.urls import reverse
from markdown_it import MarkdownIt

from campaigns import runner
from gamebooks.actions import playthroughs
from gamebooks.library import shelf
from gamebooks.models import Playthrough
from sheets.barbarians import actions
from sheets.models import Barbarian, Creature, Effect, Item
from tests.admin import act_on
from tests.campaigns.exports.carrying import exported, resealed, upload
from tests.factories import EffectFactory, MemberFactory, UserFactory, fresh, put
from tests.fights import Tracker
from tests.gamebooks.hero import alone, browser_of, shelve
from tests.seat import Seat, text


@pytest.fixture
def elsewhere(player):
    """The same player, at another table on a later day."""
    return Seat(MemberFactory(user=player.member.user, campaign__clock=player.campaign.clock + 900))


def test_a_character_travels_with_their_things_and_without_secrets(gm, player, hero, elsewhere):
    put(hero, gm_notes="A doppelganger", notes="Owes Fenn 5 gp")
    gm.tap("gain", hero, things="spear, 30 gp")
    EffectFactory(creature=hero, ends_at=gm.campaign.clock + 6, held_by=[hero.pk])
    assert b"doppelganger" in gm.get("export-character", "sheet", hero).content
    data = player.get("export-character", "sheet", hero).content
    assert b"doppelganger" not in data

    assert upload(elsewhere.client, elsewhere.url("import-character"), data).status_code == 302
    copy = Creature.objects.get(campaign=elsewhere.campaign)
    assert (copy.player, copy.notes) == (elsewhere.member, "Owes Fenn 5 gp")
    assert Item.objects.filter(owner=copy).count() == 2
    effect = Effect.objects.get(creature=copy)
    assert (effect.ends_at, effect.held_by) == (elsewhere.campaign.clock + 6, [])
    elsewhere.undo()
    assert fresh(copy).archived


def test_a_characters_file_can_bring_nothing_else(gm, player, hero):
    gm.tap("gain", hero, things="spear")
    data = player.get("export-character", "sheet", hero).content
    for edit, cause in [
        (lambda t: t["sheets.creature"][0].update(kind="monster"), "a monster"),
        (lambda t: t["sheets.creature"][0].update(player_id=1), "can't import"),
        (lambda t: t["sheets.item"][0].update(owner_id=None), "belongs to nobody"),
        (lambda t: t.update({"campaigns.member": [{"id": 1, "role": "gm"}]}), "can't import"),
    ]:
        response = upload(player.client, player.url("import-character"), resealed(data, edit))
        assert cause in text(response)
    assert Creature.everything.count() == 1


def test_a_barbarians_book_leaves_a_table_only_with_the_gm(gm, player, elsewhere):
    def begin(act):
        edition = shelf.current_edition(gm.member.user, str(shelve(gm.member.user).pk))
        playthroughs.begin(act, actions.create(act, "Kara", player.member), edition)

    kara = runner.run(gm.member, begin).added(Barbarian)
    for seat, books in ((player, 0), (gm, 1)):
        data = seat.get("export-character", "barbarian", kara).content
        assert (b"gamebooks.edition" in data) == bool(books)
        response = upload(elsewhere.client, elsewhere.url("import-character"), data)
        assert "Kara" in elsewhere.client.get(response.url).text
        assert Playthrough.objects.filter(campaign=elsewhere.campaign).count() == books


def test_moving_archives_the_original_even_in_a_fight(gm, player, hero, elsewhere):
    fight = Tracker(gm, "goblin").start()
    url = player.url("move-character", "sheet", hero)
    assert player.client.post(url, {"to": MemberFactory().campaign_id}).status_code == 422
    assert player.client.post(url, {"to": elsewhere.campaign.pk}).status_code == 302
    assert fresh(hero).archived
    assert Creature.objects.get(name="Ysolde").player == elsewhere.member
    assert "can't be undone" in gm.refused("undo", gm.last)
    fight.next()


def test_a_gift_cant_be_taken_back_from_someone_who_has_left_with_it(gm, player, hero, elsewhere):
    gm.tap("stash-gain", things="sword")
    gm.tap("hand-over", Item.objects.get(), quantity=1, to=hero.pk)
    giving = gm.last
    player.client.post(player.url("move-character", "sheet", hero), {"to": elsewhere.campaign.pk})
    assert "is final" in gm.refused("undo", giving, and_later="yes", status=409)


def test_moving_a_barbarian_warns_that_the_saga_stays(player, hero, elsewhere):
    player.edit("new-barbarian", name="Kara")
    kara = Barbarian.objects.get()
    page = player.get("move-character", "barbarian", kara)
    assert "The saga so far stays behind, and so does any open gamebook" in text(page)
    assert player.url("saga", kara) in page.text
    assert "saga" not in player.read("move-character", "sheet", hero)


def test_tables_of_one_name_are_told_apart(player, hero, elsewhere):
    name = elsewhere.campaign.name
    assert "(no. " not in player.read("move-character", "sheet", hero)
    twin = MemberFactory(user=player.member.user, campaign__name=name)
    assert f"{name} (no. {twin.campaign_id})" in player.read("move-character", "sheet", hero)


def test_a_solo_games_pages_know_that_it_is_one(elsewhere):
    kara = alone(user=elsewhere.member.user)
    assert "Story Gear Journal" in kara.seat.read("exports")
    assert "Kara leaves solo play" in kara.seat.read("move-character", "barbarian", kara.row)


def test_an_import_and_a_move_say_that_they_are_done(gm, player, hero, elsewhere):
    def last_said(response):
        return str(list(get_messages(response.wsgi_request))[-1])

    whole, one = exported(gm), gm.get("export-character", "sheet", hero).content
    said = last_said(upload(gm.client, reverse("import-campaign"), whole))
    assert said.startswith(f"{gm.campaign} is imported. The others get back in")
    assert "QR code on the Players page" in said
    assert last_said(upload(gm.client, gm.url("import-character"), one)) == "Ysolde is imported."
    url = player.url("move-character", "sheet", hero)
    assert "Ysolde has moved" in last_said(player.client.post(url, {"to": elsewhere.campaign.pk}))


def test_the_admin_exports_and_moves(gm, hero, elsewhere):
    client = browser_of(UserFactory(is_staff=True, is_superuser=True))
    both = {"action": "export", "_selected_action": [gm.campaign.pk, elsewhere.campaign.pk]}
    bundle = client.post(reverse("admin:campaigns_campaign_changelist"), both).content
    assert len(zipfile.ZipFile(io.BytesIO(bundle)).namelist()) == 2

    url, picked = reverse("admin:sheets_creature_changelist"), {"_selected_action": hero.pk}
    assert client.post(url, picked | {"action": "export"}).json()["name"] == "Ysolde"
    assert "Select a valid choice" in act_on(client, "move", hero, to=gm.campaign.pk).text
    act_on(client, "move", hero, to=elsewhere.campaign.pk)
    assert Creature.objects.get().campaign == elsewhere.campaign


def test_the_log_as_markdown_keeps_text_as_text_and_secrets_secret(gm, player, hero):
    name = "1. <b>*Y*</b> [a](b)\n# `c`"
    put(hero, name=name)
    put(gm.campaign, name='A "tale"\r\n/..')
    Tracker(gm, "hidden Lurker hd3").start().hurt(name, 1)
    response = player.get("export-log")
    assert response["Content-Disposition"] == 'attachment; filename="a-tale-log.md"'
    assert "Lurker" not in response.text
    assert "Lurker" in gm.get("export-log").text
    assert "<li>1. &lt;b&gt;*Y*&lt;/b&gt; [a](b) # `c`" in MarkdownIt().render(response.text)


def test_a_roster_has_a_box_for_each_hit_point_and_a_sheet_no_secret(gm, player, hero):
    put(hero, gm_notes="A doppelganger", notes="Owes Fenn")
    fight = Tracker(gm, "2 gob hp7").start()
    fight.hurt("Goblin 1", 3)
    roster = gm.get("print-fight", fight.pk).text
    assert (roster.count('"box"'), roster.count('"box crossed"')) == (8 + 4 + 7, 3)
    assert "ML 7 · +0 to hit" in roster
    link = gm.url("print-fight", fight.pk)
    assert [link in seat.get("exports").text for seat in (gm, player)] == [True, False]
    sheet = gm.read("print-sheet", hero)
    assert "Owes Fenn" in sheet
    assert "doppelganger" not in sheet
