"""The key from the environment, and what happens to a server that has the wrong one."""

import secrets

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaigns.management.commands import accept_key
from campaigns.system import key_check, secret_key
from rules.refusal import Refusal
from tests.server import Server

STRONG, OTHER = secrets.token_urlsafe(50), secrets.token_urlsafe(50)


@pytest.mark.parametrize(
    "key",
    ["hunter2", STRONG[:49], "ab" * 40 + "c", "0123456789" * 6, f"django-insecure-{STRONG}"],
    ids=["a word", "short", "few letters", "repeated", "Django's sample"],
)
def test_a_weak_key_is_refused(key, monkeypatch):
    monkeypatch.setenv("WARDRUM_SECRET_KEY", key)
    with pytest.raises(ImproperlyConfigured, match="too easy to guess"):
        secret_key.from_environment()


def test_before_any_fingerprint_the_sign_ins_tell_a_new_key_from_the_old(gm, settings):
    settings.KEY_FROM_ENVIRONMENT = True
    key_check.check()
    settings.SECRET_KEY = OTHER
    with pytest.raises(Refusal, match="WARDRUM_SECRET_KEY isn't the one"):
        key_check.check()


def test_a_key_that_was_left_out_is_refused_until_the_new_one_is_accepted(
    db, client, settings, monkeypatch
):
    settings.KEY_FROM_ENVIRONMENT = True
    key_check.record(OTHER)
    settings.KEY_FROM_ENVIRONMENT = False
    with pytest.raises(Refusal, match="secret-key isn't the one"):
        key_check.check()
    health = client.get("/health/")
    assert (health.status_code, "another secret key" in health.text) == (503, True)

    monkeypatch.setattr(accept_key, "call_command", lambda *migrate, **options: None)
    call_command("accept_key")
    key_check.check()
    assert client.get("/health/").status_code == 200


def test_a_server_is_unhealthy_once_a_newer_one_has_migrated(db, client, monkeypatch):
    assert client.get("/health/").status_code == 200
    applied = MigrationRecorder(connection).applied_migrations() | {("sheets", "9999_future"): None}
    monkeypatch.setattr(MigrationRecorder, "applied_migrations", lambda recorder: applied)
    health = client.get("/health/")
    assert (health.status_code, "Upgrade this server" in health.text) == (503, True)


def test_a_restore_says_what_to_do_about_its_key_and_nothing_runs_with_another(tmp_path):
    def server(name, key):
        (tmp_path / name).mkdir(exist_ok=True)
        return Server(tmp_path / name, WARDRUM_SECRET_KEY=key)

    old, new, file = server("old", STRONG).migrated(), server("new", OTHER), tmp_path / "backup"
    assert server("old", "hunter2").run().stderr.startswith("WARDRUM_SECRET_KEY is too easy")
    old.do("backup", file)
    assert not (old.data / "secret-key").exists()

    said = new.do("restore", file)
    assert f"is now in {new.data / 'secret-key'}. On every server, set WARDRUM_SECRET_KEY" in said
    assert STRONG not in said
    assert secret_key.read(new.data) == STRONG
    for command in (["--no-browser", "--port", 0], ["backup", tmp_path / "useless"]):
        assert "isn't the one that this database's sign-ins" in new.run(*command).stderr
    assert not (tmp_path / "useless").exists()
