"""A hoard is shown once, and no word of a room's text is lost for that."""

import pytest

pytestmark = pytest.mark.same_on_any_database


@pytest.mark.parametrize(
    "text",
    [
        "Under the altar: 340 sp, a jade comb (120 gp), a potion of healing.",
        "The chests hold 340 sp, 3 gems worth 100 gp each and a sword +1.",
        "## Treasure\n\n- 340 sp\n- a dagger +1",
    ],
)
def test_text_that_says_no_more_than_its_card_is_not_repeated(gm, write, text):
    page = gm.read("room", write(f"It drips.\n\n{text}"))
    assert page.count("340 sp") == 1
    assert "It drips." in page


@pytest.mark.parametrize(
    "text",
    [
        "Under the altar: 340 sp, all of it cursed.",
        "A chest holds 340 sp. It is locked.",
        "Under the altar: 340 sp and a wet hymnal.",
    ],
)
def test_text_that_says_more_stays(gm, write, text):
    assert text in gm.read("room", write(text))


def test_once_it_is_taken_the_text_is_under_as_printed(gm, write):
    room = write("Under the altar: 340 sp.")
    (hoard,) = gm.get("room", room).context["parts"][0]["hoards"]
    gm.tap("take-hoard", room, 0, seen=hoard["token"])
    assert "As printed Under the altar: 340 sp." in gm.read("room", room)
