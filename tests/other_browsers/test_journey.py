"""A player's evening in each engine that isn't Chromium's."""

import pytest

from tests.other_browsers.browser import PHONE
from tests.other_browsers.firefox import firefox
from tests.other_browsers.relay import Relay
from tests.other_browsers.steps import Referee, join_as_brannoc
from tests.other_browsers.webkit import webkit
from tests.server import eventually


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_from_the_link_to_a_fight_on_bad_wi_fi(engine, server, tmp_path):
    with engine(tmp_path) as phone, server, Relay(server.port) as wifi:
        gm = Referee(server)
        phone.resize(PHONE)
        join_as_brannoc(phone, wifi.url + gm.join_path())
        phone.run("window.neverReloaded = true")

        phone.type("Amount", "2")
        phone.press("Hurt")
        phone.sees("18 of 20 HP")

        assert "You are North" not in phone.text()
        phone.press("Menu")
        phone.sees("You are North")
        phone.press("House rules")
        phone.sees("House rules", within="main")
        phone.stops_seeing("You are North")

        gm.start_a_fight("3 goblins")
        phone.press("Fight")
        phone.sees("Goblins")
        phone.press("Declare for Brannoc")
        phone.press("Retreat")
        phone.sees("You run")
        phone.press("Declare")
        phone.stops_seeing("Nothing declared")
        phone.sees("Retreat", within="main")

        gm.hurt("Brannoc", 3)
        phone.sees("15 of 20 HP")

        wifi.cut()
        phone.type("Amount", "4")
        phone.press("Hurt")
        phone.sees("1 tap waiting")
        assert gm.stored("Brannoc", "hp") == 15
        wifi.mend_one_way()
        eventually(lambda: wifi.lost_answers)
        assert gm.stored("Brannoc", "hp") == 11
        wifi.mend()
        phone.stops_seeing("tap waiting")
        phone.sees("11 of 20 HP")

        gm.hurt("Brannoc", 1)
        phone.sees("10 of 20 HP")
        assert gm.stored("Brannoc", "hp") == 10
        assert phone.run("return window.neverReloaded")
        assert phone.errors() == []

        # A silence means nothing unless an error would have been heard.
        phone.run("reportError(new Error('On purpose'))")
        eventually(phone.errors)
