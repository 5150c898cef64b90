import io
import json
import random

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.urls import reverse

from campaigns.exports import files, importing
from campaigns.models import Campaign, Member, User
from encounters.models import Fight
from rules.refusal import Refusal
from sheets.models import Creature
from tests.campaigns.exports.carrying import exported, imported, resealed, upload
from tests.fights import Tracker
from tests.seat import Seat, text


@pytest.fixture
def data(gm, hero):
    gm.tap("gain", hero, things="spear")
    fight = Tracker(gm, "2 gob hp9").start(1, 6)
    gm.tap("charge", fight.pk)
    fight.hurt("Goblin 1", 1)
    return exported(gm)


def refusal(gm, data):
    before = Campaign.everything.count(), User.objects.count()
    response = upload(gm.client, reverse("import-campaign"), data)
    assert response.status_code == 422
    assert (Campaign.everything.count(), User.objects.count()) == before
    return text(response)


def test_a_bad_file_is_refused_by_name(gm, hero, data, monkeypatch):
    for bad, cause in [
        (b"", "empty"),
        (data[: len(data) // 2], "cut short"),
        (data[:-3], "cut short"),
        (data.replace(b"Ysolde", b"Isolde"), "checksum"),
        (data.replace(b'"tables":', b'"tables"'), "isn't JSON at line 1"),
        (data.replace(b'"version": ', b'"version": 9'), "newer Wardrum"),
        (b"[" * 200_000, "nested"),
        (b'{"format": "wardrum", "a": ' + b"[" * 30 + b"]" * 30 + b"}", "nested"),
        (b"\x89PNG\r\n", "isn't a Wardrum export"),
        (b"[1, 2]", "isn't a Wardrum export"),
        (gm.get("export-character", "sheet", hero).content, "isn't a campaign"),
    ]:
        assert cause in refusal(gm, bad)
    monkeypatch.setattr(files, "MOST_MB", 1)
    assert "limit of 1 MB" in refusal(gm, data + b" " * 2**20)


def test_a_file_saved_again_by_an_editor_is_still_good(gm, data):
    indented = json.dumps(json.loads(data), indent=2).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert imported(gm, indented.encode(encoding)).campaign.name == gm.campaign.name


def test_rows_are_checked_even_under_a_good_checksum(gm, data):
    theft = {"before": {"user_id": 1}, "after": {"user_id": 2}}
    hp = {"before": {"hp": "many"}, "after": {"hp": 1}}
    for table, values, cause in [
        ("sheets.item", {"owner_id": 999}, "sheets.creature 999, which isn't in the file"),
        ("sheets.item", {"campaign_id": 1}, "can't import"),
        ("sheets.item", {"damage": "lots"}, "“damage” of sheets.item 1"),
        ("campaigns.campaign", {"solo": True}, "2 seats, and the most is 1"),
        ("sheets.creature", {"hidden": True}, "contradict"),
        ("encounters.group", {"intent": {"targets": [999]}}, "isn't in the file"),
        ("campaigns.entry", {"used": ["campaigns.user:1"]}, "isn't a row of a campaign"),
        ("campaigns.entry", {"changes": {"campaigns.member:1": theft}}, "can't set"),
        ("campaigns.entry", {"changes": {"sheets.creature:1": hp}}, "whole number"),
        ("campaigns.entry", {"targets": [2]}, "comes after it"),
        ("campaigns.campaign", {"step": None}, "don't fit together"),
    ]:
        assert cause in refusal(gm, resealed(data, lambda t: t[table][0].update(values)))  # noqa: B023


def test_no_one_edit_crashes_the_importer_or_a_page(gm, data):
    pick = random.Random(6)
    junk = [None, "", "x", 0, 1, 2, -1, 10**11, True, [], [1], [[]], {}, {"a": 1}]

    def spoil(tables):
        row = pick.choice(tables[pick.choice(sorted(tables))])
        row[pick.choice(sorted(row))] = pick.choice(junk)

    for _ in range(60):
        with transaction.atomic():
            try:
                copy = importing.import_campaign(io.BytesIO(resealed(data, spoil)), gm.member.user)
            except Refusal:
                continue
            seat = Seat(Member.objects.get(campaign=copy, user=gm.member.user))
            pages = [("table",), ("log",)]
            pages += [("tracker", f) for f in Fight.objects.filter(campaign=copy)]
            pages += [("sheet", c) for c in Creature.objects.filter(campaign=copy)[:1]]
            for route in pages:
                assert seat.get(*route).status_code == 200
            transaction.set_rollback(True)


def test_the_host_can_import_a_campaign_that_has_outgrown_the_limit(data, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_MB", 0)
    (file := tmp_path / "old.json").write_bytes(data)
    with pytest.raises(CommandError, match="--any-size"):
        call_command("import_campaign", file)
    call_command("import_campaign", "--any-size", file)
    assert Fight.objects.count() == 2
