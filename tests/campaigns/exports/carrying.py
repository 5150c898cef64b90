"""Exporting and importing over HTTP."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.exports import files
from campaigns.models import Member
from encounters.models import Fight
from tests.fights import Tracker
from tests.seat import Seat, text


def upload(client, url, data):
    return client.post(url, {"file": SimpleUploadedFile("export.json", data)})


def exported(seat):
    return seat.get("export-campaign").content


def imported(seat, data):
    """The same person's seat in the copy."""
    response = upload(seat.client, reverse("import-campaign"), data)
    assert response.status_code == 302, text(response)
    return Seat(Member.objects.filter(user=seat.member.user).latest("campaign"))


def tracker_of(gm):
    return Tracker.resumed(gm, Fight.objects.get(campaign=gm.campaign))


def resealed(data, edit, **heading):
    """The file after `edit` has had its tables, with the checksum made good."""
    document = json.loads(data) | heading
    edit(document["tables"])
    return json.dumps(document | {"checksum": files.checksum(document)}).encode()


def assert_same(original, copy):
    """A copy differs only by the entry that says it was imported."""
    before, after = json.loads(original)["tables"], json.loads(copy)["tables"]
    assert "is imported" in str(after["campaigns.entry"].pop()["lines"])
    after["campaigns.campaign"][0]["gm_revision"] -= 1
    assert after == before
