from django.urls import reverse

from gamebooks.library import odds, shelf
from tests.seat import text

ONE_FIGHT = (
    ":: Start\n@combat 2 Troll\n@win [[Won]]\n@lose [[Lost]]\n\n:: Won [victory]\n.\n\n:: Lost\n."
)


def test_the_author_sees_the_exact_chance_and_it_is_worked_out_once(gm, monkeypatch):
    book = shelf.add(gm.member.user, shelf.read(ONE_FIGHT))
    assert "40.7%" in text(gm.client.post(reverse("book-odds", args=[book.pk])))
    monkeypatch.setattr(odds.subprocesses, "spawn", None)
    assert "40.7%" in text(gm.client.get(book.get_absolute_url()))


def test_a_book_with_errors_is_told_why_it_has_none(gm):
    book = shelf.add(gm.member.user, shelf.read(":: Start\n[[Nowhere]]"))
    assert "Mend the errors first" in text(gm.client.get(book.get_absolute_url()))


def test_a_book_can_be_replaced_while_its_odds_are_being_worked_out(gm, monkeypatch):
    book, spawn = shelf.add(gm.member.user, shelf.read(ONE_FIGHT)), odds.subprocesses.spawn

    def replace_meanwhile(module):
        shelf.replace(book, shelf.read(ONE_FIGHT.replace("2 Troll", "5 Troll")))
        return spawn(module)

    monkeypatch.setattr(odds.subprocesses, "spawn", replace_meanwhile)
    assert gm.client.post(reverse("book-odds", args=[book.pk])).status_code == 200
    assert "40.7%" not in text(gm.client.get(book.get_absolute_url()))
