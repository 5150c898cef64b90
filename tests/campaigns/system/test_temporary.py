import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import OperationalError, connection

from campaigns.models import Temporary
from campaigns.system import temporary


def test_values_are_found_by_their_beginning_until_they_expire_or_go(db):
    for key, seconds in [("a/1/x", 60), ("a/1/old", -1), ("a/10/x", 60), ("a_1/x", 60)]:
        temporary.put(key, b"\0" + key.encode(), seconds)
    assert temporary.keys("a/1/") == ["a/1/x"]
    assert (temporary.get("a/1/x"), temporary.get("a/1/old")) == (b"\0a/1/x", None)

    temporary.delete_expired()
    assert not temporary.replace("a/1/old", b"", 60)
    assert temporary.replace("a/1/x", b"new", 60)
    assert temporary.get("a/1/x") == b"new"
    temporary.delete("a/1/")
    assert not temporary.replace("a/1/x", b"", 60)
    assert sorted(temporary.keys("a")) == ["a/10/x", "a_1/x"]


def test_a_count_starts_again_once_its_time_is_up(db):
    assert [temporary.count("kept", 60, by=5) for _ in range(2)] == [5, 10]
    assert [temporary.count("over", -1) for _ in range(2)] == [1, 1]


@pytest.mark.django_db(transaction=connection.vendor == "postgresql")
def test_no_two_at_once_get_the_same_count():
    def count(_):
        with closing(connection):
            return [temporary.count("tries", 60) for _ in range(10)]

    with ThreadPoolExecutor(6) as pool:
        counts = [each for some in pool.map(count, range(6)) for each in some]
    assert sorted(counts) == list(range(1, 61))


@pytest.mark.same_on_any_database
def test_beside_sqlite_an_upload_stays_out_of_the_database_and_gives_its_room_back(db):
    temporary.put("upload", bytes(2_000_000), 60)
    assert not Temporary.objects.exists()
    temporary.delete("upload")
    assert temporary.file().stat().st_size < 100_000


@pytest.mark.same_on_any_database
def test_a_failed_write_is_answered_as_any_other_is(db, monkeypatch):
    def full(*arguments, **options):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(sqlite3, "connect", full)
    with pytest.raises(OperationalError, match="disk is full"):
        temporary.put("upload", b"", 60)
