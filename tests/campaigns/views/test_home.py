from datetime import timedelta

from django.utils import timezone

from tests.seat import text


def test_a_table_was_played_just_now_and_then_a_while_ago(gm, monkeypatch):
    gm.tap("pass-time", unit="turn")
    assert "played just now" in text(gm.client.get("/"))
    later = timezone.now() + timedelta(minutes=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert " ago" in text(gm.client.get("/"))
