import base64
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.urls import reverse
from PIL import Image

from adventures.models.pictures import Picture, PictureFile
from adventures.pictures import actions, files
from adventures.pictures.display import map_panel
from campaigns import runner
from campaigns.models import Member
from tests.adventures.factories import AdventureFactory
from tests.adventures.pictures.factories import PictureFactory
from tests.campaigns.exports import carrying
from tests.factories import MemberFactory
from tests.seat import Seat, text
from tests.sheets.pictures.files import colour_of, encoded, plain

any_database = pytest.mark.same_on_any_database


@pytest.fixture
def adventure(gm):
    return AdventureFactory(campaign=gm.campaign)


def file(name, content):
    return SimpleUploadedFile(name, content)


def beside_the_room(gm, adventure):
    me = Member.objects.get(pk=gm.member.pk)
    context = {"viewer": {"campaign_id": me.campaign_id}, "map": map_panel(me, adventure.pk)}
    return render_to_string("adventures/pictures/map.html", context)


@any_database
def test_a_photo_is_turned_shrunk_and_stripped(gm, adventure, monkeypatch):
    monkeypatch.setattr(files, "SIDE", 600)
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "Taken at home"
    photo = encoded(Image.new("RGB", (1500, 500), "blue"), "JPEG", exif=exif) + b"<script>"
    gm.tap("upload-pictures", adventure, pictures=file("level_one.jpg", photo))
    picture = Picture.objects.get(name="level one")
    served = gm.get("picture", picture)
    assert served["Content-Type"] == "image/webp"
    assert Image.open(io.BytesIO(served.content)).size == (200, 600)
    assert b"Taken at home" not in served.content
    assert b"<script>" not in served.content
    assert Image.open(io.BytesIO(gm.get("picture", picture, small="").content)).height == 400
    again = gm.client.get(gm.url("picture", picture), headers={"If-None-Match": served["ETag"]})
    assert again.status_code == 304


@any_database
def test_the_first_is_the_map_until_another_is_chosen_or_it_is_removed(gm, adventure):
    assert "<img" not in beside_the_room(gm, adventure)
    both = [file("map.png", plain()), file("letter.png", plain("blue"))]
    gm.tap("upload-pictures", adventure, pictures=both)
    first, second = Picture.objects.order_by("pk")
    assert gm.url("picture", first) in beside_the_room(gm, adventure)
    gm.tap("set-map", second)
    gm.edit("rename-picture", second, name="The cellars")
    assert Picture.objects.get(is_map=True).name == "The cellars"
    gm.tap("remove-picture", second)
    assert "<img" not in beside_the_room(gm, adventure)
    assert gm.get("picture", second).status_code == 404
    gm.undo()
    assert colour_of(gm.get("picture", second).content) == "blue"


@any_database
def test_a_bad_file_is_named_and_nothing_is_added(gm, adventure):
    good, bad = file("map.png", plain()), file("notes.png", b"<svg/>")
    assert "“notes”: That file isn't" in gm.refused(
        "upload-pictures", adventure, pictures=[good, bad]
    )
    assert "Choose a picture" in gm.refused("upload-pictures", adventure)
    many = [file("map.png", b"") for _ in range(11)]
    assert "10 pictures at a time" in gm.refused("upload-pictures", adventure, pictures=many)
    assert not PictureFile.objects.exists()


def test_past_a_limit_it_is_refused_and_leaves_no_file(gm, adventure, monkeypatch):
    stored = PictureFactory(adventure=adventure).file
    monkeypatch.setattr(actions, "MOST_MB", (stored.size + 1) / 2**20)
    one_more = {"pictures": file("b.png", plain("blue"))}
    assert "MB at most" in gm.refused("upload-pictures", adventure, **one_more)
    PictureFactory.create_batch(actions.MOST_PICTURES - 1, adventure=adventure, file=stored)
    one_more = {"pictures": file("b.png", plain("blue"))}
    assert "50 pictures at most" in gm.refused("upload-pictures", adventure, **one_more)
    assert PictureFile.objects.count() == 1


@any_database
def test_a_copy_in_another_campaign_shares_the_file(gm, adventure):
    PictureFactory(adventure=adventure, is_map=True)
    PictureFactory(adventure=adventure, name="Removed", archived=True)
    elsewhere = Seat(MemberFactory(role="gm"))
    copy = AdventureFactory(campaign=elsewhere.campaign)

    def use_again(act):
        actions.copy_pictures(act, adventure, copy)
        act.say("Copied.")

    runner.run(elsewhere.member, use_again)
    copied = Picture.objects.get(campaign=elsewhere.campaign, adventure=copy, is_map=True)
    assert colour_of(elsewhere.get("picture", copied).content) == "red"
    assert (Picture.everything.count(), PictureFile.objects.count()) == (3, 1)


def test_an_export_carries_them_and_an_import_trusts_no_bytes(gm, adventure):
    gm.tap("upload-pictures", adventure, pictures=file("map.png", plain()))
    gm.tap("show-picture", Picture.objects.get())
    original = carrying.exported(gm)
    carrying.assert_same(original, carrying.exported(carrying.imported(gm, original)))

    def holding(content):
        image = base64.b64encode(content).decode()
        return carrying.resealed(
            original, lambda t: t["adventures.picturefile"][0].update(image=image)
        )

    copy = carrying.imported(gm, holding(plain("green") + b"<script>"))
    served = copy.get("picture", Picture.objects.get(campaign=copy.campaign)).content
    assert (colour_of(served), b"<script>" in served) == ("green", False)
    refused = carrying.upload(gm.client, reverse("import-campaign"), holding(b"<svg/>"))
    assert "can't be read" in text(refused)


def test_a_clear_ground_becomes_white():
    shrunk = files.read(io.BytesIO(encoded(Image.new("RGBA", (40, 40)))))
    assert Image.open(io.BytesIO(shrunk.image)).convert("RGBA").getpixel((9, 9)) == (255,) * 4
