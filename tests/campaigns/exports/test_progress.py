from django.urls import reverse

from campaigns.exports import importing
from tests.campaigns.exports.carrying import exported, upload
from tests.server import eventually


def test_an_import_tells_only_its_owner_how_far_it_has_got(gm, player, hero, monkeypatch):
    def percent(seat):
        return seat.client.get(reverse("import-progress")).json()["percent"]

    def watched(tables, progress):
        eventually(lambda: percent(gm) == 33)
        seen.append(percent(player))
        dry_run(tables, progress)
        eventually(lambda: percent(gm) == 66)

    seen, dry_run = [], importing.dry_run
    monkeypatch.setattr(importing, "dry_run", watched)
    gm.tap("gain", hero, things="spear")
    assert upload(gm.client, reverse("import-campaign"), exported(gm)).status_code < 400
    assert seen == [None]
    assert percent(gm) is None
