"""Books, played through the pages."""

import random

import pytest
from django.urls import reverse
from markdown_it import MarkdownIt

from gamebooks.models import Book, Edition, Playthrough
from gamebooks.views import playing
from tests.factories import UserFactory
from tests.gamebooks.hero import FORD, alone, browser_of, shelve
from tests.seat import fields, text

pytestmark = pytest.mark.django_db
WADE, PAY = "go:Start:0", "go:Start:1:valuables:Jade idol"


@pytest.fixture
def kara(db):
    return alone(FORD)


def test_a_book_is_played_to_victory(kara):
    assert "The river runs <em>red</em>." in kara.page.text
    assert kara.offered == [WADE, PAY]
    kara.choose(WADE)
    kara.roll(6, 6, 6)
    kara.choose("reward:weapon4:Bone axe")
    assert "You climb out into the sun. Kara is victorious in Skull Ford. Victory" in kara.reads
    assert (kara.sheet.weapon.name, kara.sheet.experience, kara.offered) == ("Bone axe", 2, [])


def test_the_dead_go_to_the_hall_and_are_offered_the_same_game_again():
    kara = alone(FORD, undo="strict")
    kara.choose(WADE)
    kara.roll(1, 1, 1)
    kara.choose("pay:might", "pay:might")
    kara.roll(1)
    kara.choose("pay:might")
    client = kara.seat.client
    assert "Kara Lost to the rapids, in Skull Ford." in text(client.get(reverse("fallen")))
    assert "Kara" not in text(browser_of(UserFactory()).get(reverse("fallen")))
    assert f'href="/solo/?book={Book.objects.get().pk}&amp;undo=strict"' in kara.page.text
    again = client.get("/solo/?book=Skull%20Ford&undo=strict").context["form"]
    assert (again["book"].value(), again["undo"].value()) == (str(Book.objects.get().pk), "strict")
    assert "Nobody survived" in kara.seat.refused("begin-book", kara.row, book="the-stolen-river")


def test_a_survivor_goes_on_to_the_next_book_and_undo_brings_them_back(kara):
    assert "Finish this" in kara.seat.refused("begin-book", kara.row, book="the-stolen-river")
    kara.set("might", 2)
    kara.choose(PAY)
    kara.seat.edit("begin-book", kara.row, book="the-stolen-river")
    assert "Low Ferry" in kara.reads
    assert kara.sheet.might == 2
    kara.seat.undo()
    assert "Far Bank" in kara.reads
    kara.seat.tap("redo", kara.seat.last)
    assert "Low Ferry" in kara.reads


def test_a_book_can_be_left_but_not_to_dodge_wounds(kara):
    assert "The book says" in kara.seat.refused("find-gear", kara.row, status=409, kind="mount")
    kara.choose(WADE)
    kara.roll(1, 1, 1)
    assert "First settle" in kara.seat.refused("close-book", kara.row, **kara.as_seen())
    kara.choose("pay:luck", "pay:luck")
    kara.seat.tap("close-book", kara.row, **kara.as_seen())
    assert "Face a Danger" in kara.reads


def test_a_link_back_to_the_same_passage_is_still_a_move():
    kara = alone(":: Start\n[[Wait->Start]]\n[[End]]\n:: End\nDone.")
    stale = kara.as_seen() | {"key": "another"}
    kara.choose("go:Start:0")
    kara.seat.refused("choose", kara.row, status=409, choice="go:Start:0", **stale)


def test_a_game_under_way_outlives_its_book(kara):
    user, client = kara.seat.member.user, kara.seat.client
    book = user.books.get()
    client.post(book.get_absolute_url(), {"text": ":: Start\nAll new."})
    assert "All new." in alone(user=user, book=book.pk).reads
    client.post(book.get_absolute_url(), {"text": ":: Start\nNever played."})
    client.post(reverse("remove-book", args=[book.pk]))
    kara.choose(WADE)
    assert "Something rises." in kara.reads
    assert Edition.objects.count() == Playthrough.objects.count() == 2


def test_someone_elses_book_is_not_on_my_shelf():
    theirs = shelve(UserFactory())
    response = browser_of(UserFactory()).post(reverse("solo"), {"name": "Kara", "book": theirs.pk})
    assert "no longer on your shelf" in text(response)
    assert fields(response)["name"] == ["Kara"]


@pytest.mark.parametrize("seed", range(2))
def test_every_page_of_our_adventure_offers_a_way_on_until_it_ends(seed):
    rng, kara = random.Random(seed), alone(book="the-stolen-river")
    while offered := kara.offered:
        choice = rng.choice(offered)
        dice = kara.sheet.might + (choice == "roll:luck") if choice.startswith("roll") else 0
        kara.roll(*(rng.randint(1, 6) for _ in range(dice)), choice=choice)
    assert "Read the saga" in kara.reads


class TestTheSaga:
    def test_it_tells_what_stands(self, kara):
        kara.choose(PAY)
        kara.seat.undo()
        kara.choose(WADE)
        kara.roll(5, 5, 1)
        kara.choose("decline")
        kara.seat.tap("write-barbarian-notes", kara.row, text="Buy boots.", seen="")
        assert kara.saga == (
            "# The saga of Kara\n\nBarbarian, level 1, with 2 Experience.\n\n"
            "- Kara sets out, with a spear and nothing to lose.\n- Kara begins Skull Ford.\n\n"
            "## Start\n\nThe river runs red.\n\n- Kara gains Jade idol (Valuables).\n\n"
            "*Wade across*\n\n## Troll\n\nSomething rises.\n\n"
            "- Kara fights River troll (Danger 2), needing 5+.\n- ⚄ ⚄ ⚀ A hard-earned victory.\n"
            "- Kara earns 2 Experience, for 2 in all.\n\n"
            "## Far Bank\n\nYou climb out into the sun.\n\n- Kara is victorious in Skull Ford.\n\n"
            "## Notes\n\nBuy boots.\n"
        )

    def test_a_long_one_is_cut_short_on_the_page_only(self, kara, monkeypatch):
        monkeypatch.setattr(playing, "ENTRIES_SHOWN", 1)
        kara.choose(WADE)
        journal = kara.seat.read("journal", kara.row)
        assert "The download has it all." in journal
        assert "Something rises." in journal
        assert "sets out" not in journal
        assert "sets out" in kara.saga

    def test_what_people_wrote_stays_text(self):
        bait = '<img src=x> *a* [b](c) "#'
        story = f":: StoryTitle\n{bait}\n:: Start\n<img src=x> &lt;i&gt;\n@find item {bait}\n"
        kara = alone(story, name=bait)
        notes = "# Big\n1. one\n---\n> <script>\n\n    code"
        kara.seat.tap("write-barbarian-notes", kara.row, text=notes, seen="")
        pages = [kara.seat.get(route, kara.row) for route in ("barbarian", "journal", "begin-book")]
        pages += [kara.seat.client.get(reverse(route)) for route in ("solo", "books")]
        for page in pages:
            assert "&lt;img src=x&gt;" in page.text
            assert "<img src=x>" not in page.text
        tokens = MarkdownIt().parse(kara.saga)
        inline = [child for token in tokens for child in token.children or ()]
        assert {child.type for child in inline} == {"text", "hardbreak"}
        assert {f"The saga of {bait}", "# Big", "1. one", "code"} <= {c.content for c in inline}
        disposition = kara.seat.get("saga", kara.row)["Content-Disposition"]
        assert disposition == 'attachment; filename="the-saga-of-img-srcx-a-bc.md"'


def test_choosing_the_next_book_links_to_the_shelf(db):
    brak = alone()
    assert f'href="{reverse("books")}"' in brak.seat.get("begin-book", brak.row).text


def test_a_player_is_told_that_a_book_has_errors_and_where(kara):
    assert "error" not in kara.reads
    lost = alone(":: Start\n[[Hall]]\n\n:: Hall\n[[Cellar]]\n[[Yard]]\n\n:: Yard\nOut.")
    assert "This book has 1 error," in lost.reads
    lost.choose(*lost.offered)
    assert "an error in this passage" in lost.reads
    lost.choose(*lost.offered)
    assert "error" not in lost.reads
