import errno

import pytest

from campaigns.backups import folder


@pytest.fixture
def backups(db, settings, tmp_path, monkeypatch):
    settings.DATA = tmp_path
    monkeypatch.setattr(folder, "save", lambda file: file.touch())
    return folder.path()


def test_there_is_one_a_day_and_the_oldest_go(backups):
    for day in range(10, 30):
        (backups / f"daily-2020-01-{day}-000000.sqlite3").touch()
    (other := backups / "before-migration-2019-01-01-000000.sqlite3").touch()
    folder.back_up_if_due()
    folder.back_up_if_due()
    *old, today = sorted(file.name for file in backups.glob("daily-*"))
    assert [name[14:16] for name in old] == [str(day) for day in range(17, 30)]
    assert not today.startswith("daily-2020")
    assert other.exists()


def test_one_that_fails_is_logged_and_not_counted(backups, monkeypatch, caplog):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(folder, "save", full)
    folder.back_up_if_due()
    assert "No space left" in caplog.text
    assert folder.last_backup() is None
