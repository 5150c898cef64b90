import random
import re

import pytest
from django.core.management import CommandError, call_command
from django.db import models
from django.test import Client
from django.urls import reverse

from campaigns.exports import catalogue
from campaigns.models import Campaign, Entry, Member, Reclaim
from encounters.now_list import listing
from gamebooks.actions import solo
from gamebooks.models import Edition
from rules.sequences import SEQUENCES
from sheets.models import Barbarian, Effect, Item
from spellbooks.models import Word
from tests.campaigns.exports.carrying import assert_same, exported, imported, tracker_of, upload
from tests.factories import MemberFactory, UserFactory, character, put
from tests.fights import Tracker
from tests.gamebooks.hero import shelve
from tests.seat import Seat


def page(fight):
    fight.gm.get("table")  # Where the message about the import is shown.
    return re.sub(r"\s+", " ", fight.gm.read("tracker", fight.pk))


def undeclared_fields():
    """Fields that an export can't carry safely until their app says how."""
    known = (None, *catalogue.exported_models().values(), *catalogue.shared_models)
    return [
        f"{catalogue.label(model)}.{name}"
        for model in catalogue.exported_models().values()
        for name, each in catalogue.columns(model).items()
        if each.related_model not in known
        or (isinstance(each, models.JSONField) and name not in catalogue.options_of(model).shapes)
    ]


def test_every_json_field_and_outside_link_says_how_it_is_carried():
    assert undeclared_fields() == [], "Declare each in its app's exports.py."


def test_a_json_field_that_has_not_said_is_noticed(monkeypatch):
    monkeypatch.delitem(catalogue.declared, Effect)
    assert "sheets.effect.held_by" in undeclared_fields()


@pytest.mark.parametrize(("seed", "sequence"), list(enumerate(SEQUENCES)))
def test_a_fight_played_at_random_comes_back_the_same(gm, player, seed, sequence):
    pick = random.Random(seed)
    put(gm.campaign, sequence=sequence)
    hero = character(player.member, hp=60, max_hp=60, character_class="elf", level=2)
    gm.tap("gain", hero, things="spear, crossbow")
    gm.tap("learn-words", hero, words="Ash, Bone")
    words = list(Word.objects.values_list("pk", flat=True))
    gm.tap("memorise", hero, word=words)
    fight = Tracker(gm, "3 gob hp20", "hidden Lurker hd3 hp30")
    gm.tap("start-fight", fight.pk, key="start")
    gm.tap("charge", fight.pk)
    gm.tap("cast", hero, word=words[:1])
    fight.declare("Goblin 1", "melee" if sequence == "turns" else "grapple", "Ysolde")
    for turn in range(8):
        if lines := fight.lines:
            gm.post(pick.choice(["do", "skip"]), fight.pk, line=pick.choice(lines).key, key=turn)
        gm.post("resolve", fight.pk, seen=fight.roster.token, key=f"resolve-{turn}")
        fight.next()
    gm.undo()
    fight.declare("Ysolde", "melee", "Goblin 2", weapon=f"item:{Item.objects.first().pk}")

    original = exported(gm)
    copy = tracker_of(imported(gm, original))
    assert_same(original, exported(copy.gm))
    assert page(copy) == page(fight)
    # An id that was left as it stood would still point into the original.
    roster = copy.roster
    spear = Item.objects.filter(campaign=copy.gm.campaign).first()
    assert copy.group("Ysolde").intent["weapon"] == f"item:{spear.pk}"
    assert copy.group("Ysolde").intent["targets"] == copy.ids("Goblin 2")
    assert roster.deeds
    for deed in roster.deeds:
        first = deed.who[0]
        assert deed.line_id.group == roster.places[first].group_id or deed.line_id.leader == first
    assert len(listing.everything(roster)) == len(listing.everything(fight.roster))
    if sequence == "turns":
        assert Campaign.objects.get(pk=copy.gm.campaign.pk).step[-1] == roster.acting[0].id

    for each in (fight, copy):
        actions = Entry.objects.filter(campaign=each.gm.campaign, kind__in=["action", "roll"])
        each.gm.undo(actions.order_by("-pk")[6], and_later="yes")
    assert page(copy) == page(fight)
    for each in (fight, copy):
        each.next()  # This may roll a save, so the pages can differ after it.
    assert copy.at == fight.at


def test_players_ask_for_their_seats_back_and_no_way_in_is_carried(gm, player, hero):
    gm.member.user.set_password("swordfish")
    gm.member.user.save()
    gm, first_code = Seat(gm.member), gm.campaign.join_code
    Client().post(reverse("come-back", args=[first_code, player.member.pk]))
    gm.tap("reset-join-link")
    code = Campaign.objects.get().join_code
    data = exported(gm)
    for secret in (first_code, code, gm.member.user.password, gm.last.key, "user_id", "reclaim"):
        assert secret not in data.decode()

    copy, phone = imported(gm, data), Client()
    seat = Member.objects.get(campaign=copy.campaign, name="Player")
    phone.post(reverse("come-back", args=[copy.campaign.join_code, seat.pk]))
    copy.tap("answer-request", Reclaim.objects.get(campaign=copy.campaign), answer="yes")
    assert "Ysolde" in phone.get(copy.url("my-sheet"), follow=True).text


def test_a_solo_game_brings_its_book(db):
    user = UserFactory()
    kara = solo.start(user, "Kara", str(shelve(user).pk), forgiving=True)
    seat = Seat(kara.player)
    original = exported(seat)
    Edition.objects.update(digest="as if on another install")
    copy = imported(Seat(MemberFactory()), original)
    assert_same(original, exported(copy))
    assert "The river runs red" in copy.read("barbarian", Barbarian.objects.latest("pk"))


def test_only_a_gm_imports_a_table(gm, player):
    assert "Only GMs" in upload(player.client, reverse("import-campaign"), exported(gm)).text


def test_the_commands_name_what_is_wrong(gm, tmp_path):
    MemberFactory(campaign__name=gm.campaign.name)
    for arguments, message in [
        (("export_campaign", "Nowhere", tmp_path / "a"), "No campaign is called"),
        (("export_campaign", gm.campaign.name, tmp_path / "a"), "Several campaigns"),
        (("export_campaign", gm.campaign.pk, tmp_path), "Can't write"),
        (("import_campaign", tmp_path / "a"), "Can't read"),
    ]:
        with pytest.raises(CommandError, match=message):
            call_command(*arguments)
