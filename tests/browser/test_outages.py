"""Pages catch up by themselves, and each tap lands once."""

import sys
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    enter,
    from_the_sheet_menu,
    hit_points,
    hurt,
    intercept,
    mark,
    press,
    row,
    still_marked,
    tab,
)
from tests.databases import allow_connections, drop_connections, new_postgres
from tests.server import Server


def test_a_phone_goes_offline_taps_and_comes_back(laptop, phone):
    mark(laptop, phone)
    phone.context.set_offline(True)
    press(phone, "Hurt")
    press(phone, "Hurt")
    expect(phone.locator("#connection")).to_contain_text("2 taps waiting")
    hurt(laptop, "Ysolde", 3)
    expect(row(laptop, "Ysolde")).to_contain_text("6/9")

    phone.context.set_offline(False)
    expect(phone.locator("#connection")).to_be_hidden()
    expect(hit_points(phone)).to_have_text("4")
    expect(row(laptop, "Ysolde")).to_contain_text("4/9")
    assert still_marked(laptop, phone)


def test_postgresql_drops_its_connections(device, tmp_path):
    database = new_postgres()
    with Server(tmp_path, "--demo", "--workers", "2", database=database).migrated() as club:
        laptop = enter(device("laptop"), club.links["GM"])
        tab(laptop, "Fight")
        phone = enter(device("phone"), club.links["Player"])
        mark(laptop, phone)
        allow_connections(database, False)
        assert drop_connections(database)
        with phone.expect_response(lambda r: r.url.endswith("/hp/") and r.status == 503):
            press(phone, "Hurt")
        hurt(laptop, "Ysolde", 3)

        allow_connections(database, True)
        expect(hit_points(phone)).to_have_text("5")
        expect(row(laptop, "Ysolde")).to_contain_text("5/9")
        expect(phone.locator("#connection")).to_be_hidden()
        assert club.sql("SELECT hp FROM sheets_creature WHERE name = 'Ysolde'") == [(5,)]
        assert still_marked(laptop, phone)


@pytest.mark.own_server
@pytest.mark.skipif(sys.platform != "linux", reason="Needs prlimit.")
def test_a_tap_that_meets_a_full_disk_is_explained_and_not_resent(phone, demo):
    from resource import RLIMIT_FSIZE, prlimit

    sent = []
    phone.on("request", lambda request: request.method == "POST" and sent.append(request))
    prlimit(demo.process.pid, RLIMIT_FSIZE, (0, 0))
    press(phone, "Hurt")
    expect(phone.get_by_text("couldn't save that, so nothing was changed")).to_be_visible()
    expect(hit_points(phone)).to_have_text("9")
    assert len(sent) == 1


def tap_offline_and_close(phone, *buttons):
    """Returns a new tab, not yet opened, and the address that the old one was at."""
    phone.context.set_offline(True)
    for button in buttons:
        press(phone, button)
    expect(phone.locator("#connection")).to_contain_text("waiting")
    context, url = phone.context, phone.url
    phone.close()
    context.set_offline(False)
    return context.new_page(), url


def test_taps_left_waiting_in_a_closed_tab_are_sent_from_the_next(phone):
    phone.get_by_label("Amount").fill("2")
    phone, url = tap_offline_and_close(phone, "Hurt", "Hurt", "Heal")
    phone.goto(url)
    expect(phone.locator("#toast")).to_contain_text("Sent 3 taps")
    expect(hit_points(phone)).to_have_text("7")
    assert phone.evaluate("localStorage.length") == 0

    phone.get_by_label("Amount").fill("abc")
    phone, url = tap_offline_and_close(phone, "Hurt")
    phone.goto(url)
    expect(phone.locator("#toast")).to_contain_text("“Hurt” was waiting, and wasn't done. “abc”")

    phone, url = tap_offline_and_close(phone, "Hurt")
    phone.clock.set_system_time(datetime.now(UTC) + timedelta(days=7))
    phone.goto(url)
    expect(phone.locator("#toast")).to_contain_text("may never have arrived: Hurt.")
    expect(hit_points(phone)).to_have_text("7")
    press(phone, "Send now")
    expect(hit_points(phone)).to_have_text("6")


def test_a_lost_refresh_is_announced_and_sent_again(laptop, phone):
    held = []
    intercept(phone, phone.url, lambda route: held.append(route))
    hurt(laptop, "Ysolde", 2)
    expect(phone.locator("#connection")).to_have_text("Reconnecting…")
    expect(phone.locator("#connection")).to_be_visible()
    intercept(phone, phone.url, lambda route: route.continue_())
    expect(hit_points(phone)).to_have_text("7")
    expect(phone.locator("#connection")).to_be_hidden()


def test_a_tap_that_was_cancelled_is_never_sent(phone):
    phone.once("dialog", lambda question: question.dismiss())
    from_the_sheet_menu(phone, "Level up")
    expect(phone.locator("[data-busy]")).to_have_count(0)
    assert phone.evaluate("localStorage.length") == 0

    asked = []
    phone.on("dialog", lambda question: (asked.append(question.message), question.accept()))
    from_the_sheet_menu(phone, "Level up")
    expect(phone.locator("#toast")).to_contain_text("reaches level 4")
    assert len(asked) == 1
