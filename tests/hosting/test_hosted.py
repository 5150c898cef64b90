"""Hosted mode, as a proxy on this machine would reach it."""

import logging
import re
from pathlib import Path

import pytest
from django.conf import settings

from campaigns.accounts import sign_in_links
from campaigns.models.campaign import new_join_code
from config.logs import RedactingFormatter
from tests.server import Server, eventually
from tests.visitor import PROXIED, SITE, Visitor


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hosted"), "--demo", WARDRUM_URL=SITE).migrated() as server:
        server.gm = Visitor(server.url, **PROXIED).enter(server.links["GM"])
        yield server


def test_the_deployment_checks_are_clean(hosted):
    assert "no issues (0 silenced)" in hosted.do("check", "--deploy", "--fail-level", "WARNING")


def test_everything_is_https(hosted):
    plain = Visitor(hosted.url).open("/sign-in/")
    assert (plain.status, plain.headers["Location"]) == (301, f"{SITE}/sign-in/")
    secure = Visitor(hosted.url, **PROXIED).open("/sign-in/")
    assert "max-age=31536000" in secure.headers["Strict-Transport-Security"]
    assert "Secure" in secure.headers["Set-Cookie"]
    assert f"{SITE}/join/" in hosted.gm.again().get(f"{hosted.gm.table}players/invitation/")


@pytest.mark.parametrize("host", ["other.example.org", "laptop.local"])
def test_no_other_name_is_answered(hosted, host):
    assert Visitor(hosted.url, **PROXIED).open("/sign-in/", Host=host).status == 400


def test_health_needs_no_proxy(hosted):
    assert Visitor(hosted.url).get("/health/") == "ok\n"


def test_sign_up_is_closed_unless_opened(tmp_path):
    script = "from django.conf import settings; print(settings.OPEN_SIGN_UP)"
    assert settings.OPEN_SIGN_UP is False
    assert Server(tmp_path, WARDRUM_OPEN_SIGN_UP="1").do("shell", "-v0", "-c", script) == "True\n"


def test_the_log_has_each_request_and_its_sender_but_no_link(hosted):
    ((code,),) = hosted.sql("SELECT join_code FROM campaigns_campaign")
    set_up = (hosted.data / "set-up-link").read_text().strip().removeprefix(SITE)
    phone = Visitor(hosted.url, **PROXIED)
    phone.get(set_up)
    phone.get(f"/join/{code}/")
    phone.open(f"/join/{code}/waiting/").read()
    assert Visitor(hosted.url, **PROXIED).open(f"/join/{code}/", {}).status == 403
    eventually(lambda: "127.0.0.9 POST '/join/[secret]/' 403" in hosted.output)
    assert "GET '/set-up/[secret]/' 200" in hosted.output
    assert code not in hosted.output
    assert set_up not in hosted.output


@pytest.mark.django_db
def test_a_link_in_a_traceback_is_blanked_too():
    error = ValueError(
        f"{sign_in_links.set_up_link()} ?next=%2Fjoin%2F{new_join_code()}%2F /c/1/fight/"
    )
    record = logging.makeLogRecord({"exc_info": (ValueError, error, None)})
    text = RedactingFormatter().format(record)
    assert text.endswith("/set-up/[secret]/ ?next=%2Fjoin%2F[secret]%2F /c/1/fight/")


def test_the_docs_list_every_variable_and_the_deployment_files_use_no_other():
    def variables(*patterns):
        files = [file for pattern in patterns for file in Path(settings.ASSETS).glob(pattern)]
        text = "".join(file.read_text() for file in files)
        return set(re.findall(r"\b(?:WARDRUM_[A-Z_]+|DATABASE_URL)\b", text))

    assert variables("deploy/*") <= variables("config/*.py") == variables("docs/hosting.md")
