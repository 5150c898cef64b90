"""A phone on the GM's Wi-Fi, where plain HTTP costs a page the features of a secure one."""

import zxingcpp

from tests.other_browsers.browser import LAPTOP, PHONE
from tests.other_browsers.firefox import firefox
from tests.other_browsers.namespaces import machine
from tests.other_browsers.steps import Referee, join_as_brannoc
from tests.other_browsers.webkit import webkit
from tests.server import eventually


def scan(screen):
    qr = zxingcpp.BarcodeFormat.QRCode
    return eventually(lambda: zxingcpp.read_barcode(screen.picture(), qr)).text


def let_phones_in(screen, gm):
    screen.resize(LAPTOP)
    screen.open(f"{gm.url}/sign-in/")
    for name, value in gm.cookies.items():
        screen.driver.add_cookie({"name": name, "value": value})
    screen.open(gm.url + gm.table)
    screen.press("Let phones in")


def test_a_phone_joins_by_scanning_the_gms_screen(server, tmp_path):
    server.port, server.lan = 8420, ""  # As they are when nothing is set.
    with machine() as laptop, machine() as handset:
        laptop.ip(f"link add wlan0 type veth peer name wlan0 netns {handset.pid}")
        laptop.bring_up("wlan0", "10.42.0.23/24")
        handset.bring_up("wlan0", "10.42.0.77/24")
        # A VPN, whose address leads no phone here.
        laptop.ip("link add wg0 type veth peer name far-end")
        laptop.bring_up("wg0", "10.2.0.2/32")

        with laptop.inside(), server:
            gm = Referee(server)
            with webkit(tmp_path) as screen:
                let_phones_in(screen, gm)
                link = scan(screen)
            assert link == f"http://10.42.0.23:8420{gm.join_path()}"

            with handset.inside(), firefox(tmp_path) as phone:
                phone.resize(PHONE)
                join_as_brannoc(phone, link)
                assert phone.run("return isSecureContext") is False
                phone.press("Hurt")
                phone.sees("19 of 20 HP")
                with laptop.inside():
                    gm.hurt("Brannoc", 3)
                phone.sees("16 of 20 HP")
                assert phone.errors() == []
