"""A room's text, as its page draws it."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from campaigns.models import Entry
from sheets.models import Effect
from tests.adventures.factories import RandomTableFactory
from tests.factories import character, fresh
from tests.fights import Tracker
from tests.seat import fields, text

pytestmark = pytest.mark.same_on_any_database


def live(gm, room):
    """The address of each live phrase."""
    pattern = r'class="live"[^>]*?(?:href|hx-get|hx-post)="([^"]+)"[^>]*>(.*?)</(?:a|button)>'
    found = re.findall(pattern, gm.get("room", room).text, re.S)
    return {unescape(strip_tags(words)): unescape(url) for url, words in found}


def test_a_modules_markup_stays_text(gm, write):
    markup = '<b onclick="x()">hi</b> [out](https://example.com) ![map](https://example.com/m.png)'
    room = write(f"{markup}\n\n> <script>x()</script>", title="<i>Hall</i>")
    page = gm.get("room", room).text
    assert markup in unescape(page)
    assert not re.search(r'<b onclick|<script>x|<i>Hall|="https://example', page)


def test_obsidians_marks_read_cleanly(gm, write):
    room = write(
        "> [!warning]- Mind the step\n> It is wet.\n\n[[Old Tom|Tom]] has `dice: 2d4` eels."
    )
    assert "Mind the step It is wet. Tom has 2d4 eels." in gm.read("room", room)
    assert live(gm, room) == {"2d4": gm.url("roll")}


def test_a_click_on_dice_rolls_them_for_the_gm_alone(gm, player, write):
    page = gm.get("room", write("There is a 1 or 2 on 1d6 chance.")).text
    assert '{"roll": "1-2 on 1d6", "secret": "on"}' in unescape(page)
    gm.roll([2], "roll", roll="1-2 on 1d6", secret="on")
    assert "Success" in gm.said
    assert not player.said


def test_rooms_are_links_only_where_there_is_one(gm, write):
    rooms = {
        key: write(key=key, title=f"Vault {key}") for key in ("2", "3", "5", "12A", "24", "20")
    }
    here = write(
        "Go to room 5, area #24 or room 9. Rooms 3 and 2 are wet (see 12a). It is a room 20' wide. "
        "You see 3 rats. A stair leads to **20**, past **5** eels and [[vault 5|the vault]]."
    )
    keys = {"room 5": "5", "area #24": "24", "Rooms 3": "3", "2": "2", "12a": "12A", "20": "20"}
    keys["the vault"] = "5"
    assert live(gm, here) == {words: gm.url("room", rooms[key]) for words, key in keys.items()}


@pytest.mark.parametrize(
    ("prose", "links"),
    [
        ("The stone fish in room 7 turns on its tail.", ["room 7"]),
        ("The path from #7 rounds the pool.", ["#7"]),
        ("The statues in rooms 2 and 7 turn to look.", ["rooms 2", "7"]),
        ("They reach that room 7 turns later.", []),
        ("Gas fills rooms 2 and 7, 3 rounds at a time.", ["rooms 2", "7"]),
        ("It burns for **7** turns.", []),
    ],
)
def test_a_room_that_turns_is_not_a_length_of_time(gm, write, prose, links):
    for key in "237":
        write(key=key)
    assert list(live(gm, write(prose))) == links


def test_where_keys_repeat_the_nearest_is_meant(gm, write):
    first, _, _, second = write(key="1"), write(key="2"), write(key="3"), write(key="1")
    assert live(gm, write("Back to room 1.")) == {"room 1": gm.url("room", second)}
    found = gm.get("search-adventure", first.adventure, q="1", near=first.pk)
    assert found.redirect_chain == [(gm.url("room", first), 302)]


def test_a_tables_name_rolls_on_it_and_its_line_shows_it(gm, adventure, write):
    eels = RandomTableFactory(adventure=adventure, title="What the eels say")
    loot = RandomTableFactory(adventure=adventure, title="Treasure")
    room = write("No treasure. Ask *What the eels say*, or roll on Treasure.\n\n[[Treasure]]")
    assert live(gm, room) == {
        "What the eels say": gm.url("roll-on-table", eels),
        "Treasure": gm.url("roll-on-table", loot),
        "2d4": gm.url("roll"),
    }
    assert "Roll 1d6 1-3 2d4 goblins 4-6 A cold draught" in gm.read("room", room)


def dialog(gm, room, words):
    return gm.client.get(live(gm, room)[words])


def test_a_save_is_applied_to_whom_the_gm_picks_with_nothing_typed(gm, player, write):
    slow, quick, spared = (character(player.member, name=n, hp=8, max_hp=8) for n in "ABC")
    room = write("Whoever treads on it must save against **Breath** or take 1d6.")
    form = fields(dialog(gm, room, "save against Breath"))
    gm.roll([5, 1, 20], "hazard", **form | {"targets": [slow.pk, quick.pk]})
    assert [fresh(each).hp for each in (slow, quick, spared)] == [3, 8, 8]
    assert "A takes 5 damage" in player.said
    assert "Chapel" not in player.said
    gm.undo()
    assert fresh(slow).hp == 8


def test_a_hazard_can_befall_a_monster_of_the_fight(gm, hero, write):
    Tracker(gm, "1 goblin").start()
    opened = dialog(gm, write("Save vs. Spells or fall asleep for 2 turns."), "Save vs. Spells")
    goblin = re.findall(r'name="targets" value="(\d+)"', opened.text)[-1]
    gm.roll([1], "hazard", **fields(opened) | {"targets": goblin})
    assert [(each.creature.name, each.name) for each in Effect.objects.all()] == [
        ("Goblin", "Asleep")
    ]


def test_with_nobody_picked_damage_is_only_rolled_and_a_save_is_refused(gm, player, hero, write):
    room = write("The fall does 2d6 damage.\n\nSave vs. Spells or dance.")
    gm.roll([3, 4], "hazard", **fields(dialog(gm, room, "2d6 damage")))
    assert "7 damage" in gm.said
    assert not player.said
    form = fields(dialog(gm, room, "Save vs. Spells"))
    assert "Pick who" in gm.refused("hazard", **form)
    gm.roll([1], "hazard", **form | {"targets": hero.pk})
    assert "against Spells" in player.said


def test_a_corrected_figure_that_is_wrong_keeps_the_picks(gm, hero):
    answer = gm.post("hazard", amount="lots", targets=hero.pk)
    assert "isn't an amount" in text(answer)
    assert fields(answer)["targets"] == [str(hero.pk)]
    assert not Entry.objects.exists()


def test_a_table_shows_its_title_once_and_names_only_several_columns(gm, write):
    several = write("### Omens\n\n(d6 · Sign · Meaning)\n\n[[Omens]]")
    RandomTableFactory(adventure=several.adventure, title="Omens")
    assert "Omens Roll 1d6 Sign | Meaning 1" in gm.read("room", several)
    assert "Omens Omens" not in gm.read("room", several)
    assert "Sign" not in gm.read("room", write("(d6 · Sign)\n\n[[Omens]]", key="2"))


def test_a_tables_heading_ends_the_treasure_above_it(gm, write):
    room = write("### Treasure\n\n- 40 gp\n\n### Omens\n\n[[Omens]]\n\n- a cold wind")
    assert gm.read("room", room).count("cold wind") == 1
