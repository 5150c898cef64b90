"""Choosing a picture, who may see it, and where it goes with its creature."""

import base64
import json
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.urls import reverse

from sheets.models import Creature, Portrait
from sheets.pictures import portraits
from tests.campaigns.exports import carrying
from tests.factories import MemberFactory, MonsterFactory
from tests.fights import Tracker
from tests.seat import Seat, fields, text
from tests.sheets.pictures.files import colour_of, plain, portrait, upload


def pictures_on(response):
    return [
        unescape(url) for url in re.findall(r'class="picture \w+"\s+src="(.+?)"', response.text)
    ]


def icons_on(response):
    return [url.rpartition("/")[2].removesuffix(".svg") for url in pictures_on(response)]


def test_a_chosen_icon_replaces_the_class_s_until_it_is_cleared(player, hero):
    assert icons_on(player.get("table")) == ["visored-helm"]
    player.tap("set-icon", hero, icon="witch")
    assert icons_on(player.get("table")) == icons_on(player.get("sheet", hero)) == ["witch-face"]
    assert "no such icon" in player.refused("set-icon", hero, icon="../drum")
    player.tap("set-icon", hero)
    assert icons_on(player.get("table")) == ["visored-helm"]


def test_a_portrait_is_shown_to_the_table_and_can_be_undone(player, other_player, hero):
    for colour in ("red", "blue"):
        player.tap("upload-portrait", hero, portrait=upload(plain(colour)))
    assert len(json.dumps(player.last.changes)) < 200
    (url,) = pictures_on(other_player.get("table"))
    answer = other_player.client.get(url)
    assert (answer["Content-Type"], colour_of(answer.content)) == ("image/webp", "blue")
    assert "private" in answer["Cache-Control"]
    again = {"If-None-Match": answer["ETag"]}
    assert other_player.client.get(url, headers=again).status_code == 304
    player.undo()
    assert pictures_on(other_player.get("table")) != [url]
    assert colour_of(other_player.get("portrait", hero).content) == "red"


def test_a_bad_upload_changes_nothing(player, hero):
    player.tap("set-icon", hero, icon="witch")
    assert "isn't a picture" in player.refused("upload-portrait", hero, portrait=upload(b"Hello"))
    assert "Choose a picture" in player.refused("upload-portrait", hero)
    assert icons_on(player.get("table")) == ["witch-face"]
    assert not Portrait.objects.exists()


def test_a_group_shares_a_portrait_that_players_get_only_once_it_is_in_sight(gm, player, hero):
    fight = Tracker(gm, "3 goblins", "wolf")
    goblin = fight.creature("Goblin 2")
    gm.tap("upload-portrait", goblin, portrait=upload())
    assert Creature.objects.filter(portrait=Portrait.objects.get()).count() == 3
    assert player.get("portrait", goblin).status_code == 404
    fight.start()
    assert player.get("portrait", goblin).status_code == 200
    assert sum("/portrait/" in url for url in pictures_on(player.get("fight"))) == 1

    fight.add("hidden ogre")
    ogre = fight.creature("Ogre")
    gm.tap("upload-portrait", ogre, portrait=upload(plain("green")))
    assert gm.last.player_lines is None
    assert player.get("portrait", ogre).status_code == 404
    assert not any(f"/{ogre.pk}/" in url for url in pictures_on(player.get("fight")))


def test_one_person_stores_only_so_many_and_undo_keeps_its_own(player, hero, monkeypatch):
    monkeypatch.setattr(portraits, "MOST_PORTRAITS", 2)
    never_used = portrait("white", player.member.user)
    for colour in ("red", "blue"):
        player.tap("upload-portrait", hero, portrait=upload(plain(colour)))
    assert not Portrait.objects.filter(pk=never_used.pk).exists()
    green = upload(plain("green"))
    assert "2 portraits at most" in player.refused("upload-portrait", hero, portrait=green)
    player.undo()
    assert colour_of(player.get("portrait", hero).content) == "red"


def test_an_export_holds_the_portraits_in_use(gm, hero):
    for colour in ("red", "blue"):
        gm.tap("upload-portrait", hero, portrait=upload(plain(colour)))
    file = carrying.exported(gm)
    assert len(json.loads(file)["tables"]["sheets.portrait"]) == 1
    Portrait.objects.update(digest=F("pk"))  # As if on another install.
    copy = carrying.imported(gm, file)
    twin = Creature.objects.get(campaign=copy.campaign)
    assert twin.portrait_id != Creature.objects.get(pk=hero.pk).portrait_id
    assert colour_of(copy.get("portrait", twin).content) == "blue"


def test_a_character_takes_its_portrait_to_another_table(player, hero):
    player.tap("upload-portrait", hero, portrait=upload())
    file = player.get("export-character", "sheet", hero).content
    there = Seat(MemberFactory())
    carrying.upload(there.client, there.url("import-character"), file)
    twin = Creature.objects.get(campaign=there.campaign)
    assert colour_of(there.get("portrait", twin).content) == "red"


@pytest.mark.parametrize("image", [base64.b64encode(b"<script>").decode(), "not base 64", 5])
def test_an_import_s_portrait_is_checked_as_an_upload_is(gm, hero, image):
    gm.tap("upload-portrait", hero, portrait=upload())
    file = carrying.resealed(
        carrying.exported(gm), lambda tables: tables["sheets.portrait"][0].update(image=image)
    )
    response = carrying.upload(gm.client, reverse("import-campaign"), file)
    assert "damaged: sheets.portrait 1" in text(response)
    assert Portrait.objects.count() == 1


def save_monster(gm, monster, **typed):
    url = reverse("edit-monster", args=[monster.pk])
    return gm.client.post(url, fields(gm.client.get(url)) | {"portrait": ""} | typed)


def test_a_bestiary_entry_s_picture_goes_into_fights(gm):
    xorn = MonsterFactory(owner=gm.member.user, name="Xorn")
    save_monster(gm, xorn, picture="crab")
    assert icons_on(gm.client.get(reverse("bestiary")))[0] == "crab"
    fight = Tracker(gm, "2 xorn")
    assert icons_on(gm.get("tracker", fight.pk)) == ["crab"]

    save_monster(gm, xorn, portrait=upload())
    save_monster(gm, xorn, morale=5)
    url = pictures_on(gm.client.get(reverse("bestiary")))[0]
    assert colour_of(gm.client.get(url).content) == "red"
    fight.add("1 xorn")
    assert colour_of(gm.get("portrait", fight.creature("Xorn 3")).content) == "red"


def test_the_bestiary_s_form_keeps_what_was_chosen(gm):
    xorn = MonsterFactory(owner=gm.member.user, name="Xorn")
    answer = save_monster(gm, xorn, picture="crab", move="90'", portrait=upload(b"Hello"))
    assert "isn't a picture" in text(answer)
    assert (fields(answer)["picture"], fields(answer)["move"]) == (["crab"], ["90'"])

    answer = save_monster(gm, xorn, hit_dice="lots", portrait=upload())
    save_monster(gm, xorn, picture=fields(answer)["picture"])
    xorn.refresh_from_db()
    assert colour_of(xorn.portrait.image) == "red"


def test_a_monster_keeps_its_picture_when_an_import_replaces_it(gm):
    xorn = MonsterFactory(owner=gm.member.user, name="Xorn", icon="crab")
    file = SimpleUploadedFile("more.txt", b"Xorn: AC 2, HD 7\n\nImp: AC 5, HD 2")
    gm.client.post(reverse("bestiary"), {"text": "", "files": file})
    gm.client.post(reverse("finish-import"), {"namesakes": "replace"})
    xorn.refresh_from_db()
    assert (xorn.hit_dice, xorn.icon) == ("7", "crab")
