"""Two servers with their own data folders and one PostgreSQL, behind a real Caddy."""

import os
import re
import secrets
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import psycopg
import pytest
from playwright.sync_api import expect

from campaigns.system.schema_lock import LOCK
from tests import databases
from tests.adventures.importing.modules import CELLAR
from tests.browser.steps import hit_points, hurt, mark, press, row, still_marked
from tests.caddy import Caddy
from tests.server import Server, eventually
from tests.sheets.pictures.files import plain
from tests.visitor import revisions

WAITING = (
    "SELECT count(*) FROM pg_stat_activity "
    "WHERE datname = current_database() AND wait_event = 'advisory'"
)
# Holds one server's taps inside their transactions, for as long as the test has lock 2.
GATE = """
    CREATE OR REPLACE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_advisory_xact_lock(2); RETURN NULL; END';
    DROP TRIGGER IF EXISTS gate ON campaigns_entry;
    CREATE CONSTRAINT TRIGGER gate AFTER INSERT ON campaigns_entry {when} FOR EACH ROW
    WHEN (current_setting('application_name') = '{name}') EXECUTE FUNCTION gate()
"""


def start_together(servers):
    """On a database that is a migration behind, so that both want to migrate it."""
    first = servers[0].migrated()
    first.sql("DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'")
    with ThreadPoolExecutor() as pool:
        with psycopg.connect(first.database) as holder:
            holder.execute(f"SELECT pg_advisory_lock({LOCK})")
            starting = [pool.submit(server.start) for server in servers]
            eventually(lambda: first.sql(WAITING) == [(2,)])
        for each in starting:
            each.result()


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    if not (databases.SERVER and shutil.which("caddy") and shutil.which("certutil")):
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("Needs PostgreSQL, and Debian's caddy and libnss3-tools.")
    caddy, database = Caddy(tmp_path_factory.mktemp("caddy")), databases.new_postgres()
    shared = {"WARDRUM_URL": caddy.url, "WARDRUM_SECRET_KEY": secrets.token_hex(32)}
    servers = []
    with ExitStack() as cleanup:
        for name, address in [("a", "127.0.0.2"), ("b", "127.0.0.3")]:
            options = (tmp_path_factory.mktemp(name), "--lan", "--demo")
            servers.append(Server(*options, database=database, PGAPPNAME=name, **shared))
            servers[-1].lan = address
            cleanup.callback(servers[-1].kill)
        start_together(servers)
        servers[0].sql("UPDATE sheets_creature SET hp = 99, max_hp = 99 WHERE name = 'Ysolde'")
        caddy.start(*servers)
        cleanup.callback(caddy.stop)
        caddy.wait()
        # Each server has printed links of its own.
        gm = caddy.visitor().enter(servers[0].links["GM"])
        player = caddy.visitor().enter(servers[1].links["Player"])
        people = {"gm": gm, "player": player, "sheet": player.path}
        sql = servers[0].sql
        yield SimpleNamespace(caddy=caddy, servers=servers, database=database, sql=sql, **people)
        assert not [server for server in servers if "Traceback" in server.output]


@pytest.fixture(scope="module")
def browser(club, launch_browser):
    trusting = launch_browser(env=club.caddy.browser_environment())
    yield trusting
    trusting.close()


@pytest.fixture(autouse=True)
def _both_are_in_use(club, browser):
    """It names the browser, or pytest would run those without one apart, with a second club."""
    club.sql("DROP TRIGGER IF EXISTS gate ON campaigns_entry")
    for server in club.servers:
        if server.process.poll() is not None:
            server.start()
    from_each(club, "/sign-in/", club.caddy.visitor().get)


def open_page(club, page, visitor, path):
    cookies = visitor.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": club.caddy.url} for n, v in cookies])
    page.goto(club.caddy.url + path)
    return page


def times_asked(club, path):
    logged = re.sub(r"^/set-up/.*", "/set-up/[secret]/", path)
    return [server.output.count(f" {logged!r} ") for server in club.servers]


def from_each(club, path, ask):
    """What `ask` gives, asked through Caddy until each server has answered it."""
    before, answers = times_asked(club, path), []

    def both_have():
        answers.append(ask(path))
        return all(now > then for now, then in zip(times_asked(club, path), before, strict=True))

    eventually(both_have)
    return answers


def test_of_two_that_start_together_one_migrates_and_each_keeps_its_own_backups(club):
    assert len([f for s in club.servers for f in s.data.glob("backups/before-migration-*")]) == 1
    assert club.sql("SELECT count(*) FROM campaigns_campaign") == [(1,)]
    eventually(lambda: all(any(s.data.glob("backups/daily-*")) for s in club.servers))
    for server in club.servers:
        set_up = (server.data / "set-up-link").read_text().strip().removeprefix(club.caddy.url)
        assert all("Make my" in page for page in from_each(club, set_up, club.caddy.visitor().get))


def test_a_server_with_another_key_does_not_start(club, tmp_path):
    said = Server(tmp_path, database=club.database).run("--no-browser", "--port", 0).stderr
    assert "isn't the one that this database's sign-ins were made with" in said


def test_sign_ins_and_live_updates_work_from_either(club):
    gm, table = club.gm, club.gm.table
    gm.get(f"{table}fight/")
    assert all("Goblin 30" in page for page in from_each(club, gm.path, gm.get))

    def listen(path):
        phone = club.caddy.visitor(club.player.cookies)
        stream = revisions(phone.open(path))
        return phone, stream, next(stream)

    def roll(path):
        gm.tap(path, roll="d6")
        return {next(stream) - first for _, stream, first in phones}

    phones = from_each(club, f"{table}stream/", listen)
    assert from_each(club, f"{table}roll/", roll)[:2] == [{1}, {2}]
    for phone, *_ in phones[1:]:
        phone.connection.close()
    eventually(lambda: all('id="company"' in page for page in from_each(club, table, gm.get)))
    phones[0][0].connection.close()
    eventually(lambda: all('id="company"' not in page for page in from_each(club, table, gm.get)))


def test_a_module_is_read_by_one_and_its_preview_is_on_both(club):
    gm, adventures = club.gm, f"{club.gm.table}adventures/"
    long_enough_for_a_process = CELLAR + "\nThe rain goes on and on.\n" * 900
    gm.tap(f"{adventures}read/", text=long_enough_for_a_process)
    eventually(lambda: "Guard Room" in gm.get(f"{adventures}preview/"))
    pages = from_each(club, f"{adventures}preview/", gm.get)
    assert all("Guard Room" in page for page in pages)
    assert "The Wet Cellar" in gm.tap(re.search(r'"(\S+/preview/\w+/add/)"', pages[0])[1])


def test_a_forecast_is_run_by_one_and_shown_by_both(club):
    ((fight,),) = club.sql("SELECT id FROM encounters_fight")
    start = f"{club.gm.table}fights/{fight}/forecast/start/"
    progress = re.search(r'hx-get="(\S+/forecast/\w+/)"', club.gm.tap(start))[1]
    eventually(lambda: "The party wins" in club.gm.get(progress))
    assert all("The party wins" in page for page in from_each(club, progress, club.gm.get))
    club.gm.tap(start, cancel="yes")
    assert all("stopped" in page for page in from_each(club, progress, club.gm.get))


def test_a_throttle_counts_exactly_across_both(club):
    def guess(_):
        stranger = club.caddy.visitor(club.player.cookies)
        stranger.cookies.pop("wardrum_session")
        # Caddy must put the true address in place of this.
        forged = {"X-Forwarded-For": f"127.1.0.{secrets.randbelow(200)}"}
        return stranger.open("/recover/", {"code": "wrong"}, **forged).status

    with ThreadPoolExecutor(10) as pool:
        assert sorted(pool.map(guess, range(30))) == [422] * 20 + [429] * 10
    eventually(lambda: min(times_asked(club, "/recover/")) >= 10)


def test_a_portrait_sent_to_one_is_served_by_both(club, device):
    phone = open_page(club, device("phone"), club.player, club.sheet)
    press(phone, "Change the picture")
    file = {"name": "me.png", "mimeType": "image/png", "buffer": plain()}
    phone.get_by_label("Upload a portrait").set_input_files(file)
    portrait = phone.locator("#who .portrait")
    expect(portrait).to_have_js_property("naturalWidth", 256)
    path, _, query = portrait.get_attribute("src").partition("?")
    (image,) = set(from_each(club, path, lambda path: club.gm.get(f"{path}?{query}")))
    assert len(image) > 100


@pytest.mark.parametrize("moment", ["before its commit", "during its commit"])
def test_a_server_is_killed_with_a_tap_in_flight(club, device, moment):
    """In the first, the tap is rolled back. In the second, it is saved and its answer is lost."""

    def stored_hp():
        return club.sql("SELECT hp FROM sheets_creature WHERE name = 'Ysolde'")[0][0]

    def streams():
        return times_asked(club, f"{club.gm.table}stream/")

    hp, before = stored_hp(), streams()
    phone = open_page(club, device("phone"), club.player, club.sheet)
    # The one that holds the phone's stream.
    victim = club.servers[eventually(lambda: streams() != before and streams())[0] == before[0]]
    laptop = open_page(club, device("laptop"), club.gm, f"{club.gm.table}fight/")
    mark(laptop, phone)
    answers = []
    phone.on("response", lambda r: r.url.endswith("/hp/") and answers.append(r.status))

    when = "INITIALLY DEFERRED" if moment == "during its commit" else ""
    club.sql(GATE.format(when=when, name=victim.environment["PGAPPNAME"]))
    with psycopg.connect(club.database) as gate:
        gate.execute("SELECT pg_advisory_lock(2)")
        while club.sql(WAITING) == [(0,)]:
            # So that the next turn is the victim's, unless a page's own request takes it.
            asked = victim.output.count("'/sign-in/'")
            club.caddy.visitor().get("/sign-in/")
            if victim.output.count("'/sign-in/'") == asked:
                press(phone, "Hurt")
                hp -= 1
                eventually(lambda hp=hp: stored_hp() == hp or club.sql(WAITING) == [(1,)])
        press(phone, "Hurt")
        hurt(laptop, "Ysolde", 2)
        victim.kill()

    expect(hit_points(phone)).to_have_text(str(hp - 3))
    expect(row(laptop, "Ysolde")).to_contain_text(f"{hp - 3}/99")
    expect(phone.locator("#connection")).to_be_hidden()
    expect(laptop.locator("#connection")).to_be_hidden()
    assert stored_hp() == hp - 3
    assert 502 in answers

    hurt(laptop, "Ysolde", 1)
    expect(hit_points(phone)).to_have_text(str(hp - 4))
    assert still_marked(laptop, phone)
    assert "/hp/" not in club.caddy.log.read_text()
