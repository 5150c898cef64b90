"""The solver against books worked by hand, and against its limits."""

import gc
from dataclasses import replace

import pytest

from gamebooks.twine import read
from rules import gamebook
from rules.barbarian import Barbarian, Gear, GearKind, Token
from rules.dice import ScriptedDice
from rules.gamebook.solver import Limits, TooManyStates, solve
from rules.refusal import Refusal

ENDS = "\n:: Won [victory]\nSun.\n:: Lost\nRain."
DECIDES = "\n@win [[Won]]\n@lose [[Lost]]"
# With nothing to pay for a Wound.
BARE = Barbarian(luck=0, weapon=None)
MAIL = Gear(GearKind.ARMOR, "Mail")


def book(text):
    reading = read(f":: Start{text}{ENDS}")
    assert not reading.errors
    return reading.book


def exactly(chance):
    return pytest.approx(chance, abs=1e-12)


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        pytest.param("\n[[Lost]] [[Won]]", 1, id="a plain choice"),
        pytest.param("\n[[Lost]]", 0, id="no way to win"),
        pytest.param("\n@combat 2 Ape" + DECIDES, 11 / 27, id="burns Luck"),
        pytest.param("\n@find weapon 4 Axe\n@combat 2 Ape" + DECIDES, 11 / 16, id="swaps weapons"),
        pytest.param("\n@find artifact\n@combat 9 Ape" + DECIDES, 1, id="burns an artifact"),
        pytest.param("\n@find artifact\n@peril 2 Pit" + DECIDES, 11 / 27, id="but not in a peril"),
        pytest.param("\n@find armor\n@peril 2 Pit" + DECIDES, 11 / 27, id="drops Armor to climb"),
        # Two Luck and the Spear pay, which leaves Might 3 and a token to burn.
        pytest.param("\n@wound 3\n@peril 2 Pit" + DECIDES, 11 / 27, id="pays with the Spear"),
        # Three dice that need a 5 beat four that need a 6.
        pytest.param("\n@wound 3\n@combat 2 Ape" + DECIDES, 7 / 27, id="keeps the Spear"),
        pytest.param("\n@wound 6\n[[Won]]", 1, id="pays with everything"),
        pytest.param("\n@wound 7\n[[Won]]", 0, id="can't pay"),
        pytest.param("\n@unless weapon [[Won]]\n[[Lost]]", 1, id="drops what bars the way"),
        pytest.param(
            "\n[[Door]]\n:: Door\n@unless weapon [[Won]]", 1, id="drops it before a dead end"
        ),
        pytest.param(
            "\n@find item Curse\n[[Door]]\n:: Door [victory]\n@needs Curse [[Lost]]",
            1,
            id="wins by having no way on",
        ),
        pytest.param(
            "\n@find mount Ox\n@find item A\n@find item B\n@find item C\n[[Door]]"
            "\n:: Door\n@find item Curse\n@unless Curse [[Won]]",
            1,
            id="drops a Mount so as to have no room for a curse",
        ),
        pytest.param(
            "\n[[Door]]\n:: Door\n@find item Curse\n@find weapon 5 Club\n@unless Curse [[Won]]",
            1,
            id="drops a curse while swapping like weapons",
        ),
        pytest.param(
            "\n@find shield\n[[Door]]\n:: Door\n@needs item [[Won]]\n[[Lost]]",
            0,
            id="a spare Shield is not a plain item",
        ),
        pytest.param(
            "\n@combat 1 Ape\n@reward item Key\n@win [[Door]]\n@lose [[Door]]"
            "\n:: Door\n@spend Key [[Won]]\n[[Lost]]",
            65 / 81,
            id="buys a Reward with a Wound",
        ),
        pytest.param("\n[[Start]] [[Hall]]\n:: Hall\n[[Start]]", 0, id="a loop with no way out"),
        pytest.param(
            "\n[[Start]] [[Hall]]\n@needs Oath [[Ape]]\n:: Hall\n@mark Oath\n[[Start]]"
            "\n:: Ape\n@combat 2 Ape" + DECIDES,
            11 / 27,
            id="goes round a loop for a mark",
        ),
    ],
)
def test_books_worked_by_hand(text, chance):
    assert solve(book(text)).win_chance == exactly(chance)


def test_trying_again_until_dead():
    solution = solve(book("\n@peril 1 Pit\n@win [[Won]]\n@lose [[Start]]"), BARE)
    dies = (2 / 3) ** (3 + 2 + 1)
    assert solution.win_chance == exactly(1 - dies)
    assert solution.deadliest == (("Start", exactly(dies)),)


def test_a_loop_that_can_go_on_for_ever():
    # Armor makes a lost bout free, so the first is won in the end, however long that takes.
    veteran = replace(BARE, might=1, max_might=6, experience=92, items=(MAIL,))
    bouts = book(
        "\n@combat 1 Ape\n@win [[Last]]\n@lose [[Start]]"
        "\n:: Last\n@wound 1\n@combat 1 Ape" + DECIDES
    )
    # That win buys a second Might, the Armor pays for the Wound, and two dice need a 6.
    assert solve(bouts, veteran).win_chance == exactly(11 / 36)


def test_a_loop_is_left_even_when_staying_is_as_good():
    sparring = book("\n[[Spar]] [[Won]]\n:: Spar\n@combat 1 Dummy\n@win [[Start]]\n@lose [[Start]]")
    assert solve(sparring, Barbarian(6, 6, experience=92, items=(MAIL,))).win_chance == exactly(1)


def test_a_loop_can_be_walked_for_a_level():
    # Might 5, three Luck, the Spear and the Armor pay for only nine Wounds.
    sparring = book(
        "\n[[Spar]] [[Fall]]\n:: Spar\n@combat 1 Dummy\n@win [[Start]]\n@lose [[Start]]"
        "\n:: Fall\n@wound 10\n[[Won]]"
    )
    assert solve(sparring, Barbarian(5, 5, experience=80, items=(MAIL,))).win_chance == exactly(1)


@pytest.mark.parametrize("keys", [1, 2])
def test_a_reward_on_a_loop_is_taken_only_once(keys):
    rewards = "\n@reward item Key" * keys
    doors = book(
        "\n[[Spar]]\n@spend Key [[Door]]\n:: Door\n@spend Key [[Won]]\n[[Lost]]"
        f"\n:: Spar\n@combat 1 Dummy{rewards}\n@win [[Start]]\n@lose [[Start]]"
    )
    veteran = Barbarian(6, 6, experience=92, items=(MAIL,))
    assert solve(doors, veteran).win_chance == exactly(keys - 1)


def test_games_that_never_end_are_not_wins():
    maze = book("\n@combat 2 Ape\n@win [[Won]]\n@lose [[Maze]]\n:: Maze\n[[Maze]]")
    assert solve(maze).win_chance == exactly(11 / 27)


@pytest.mark.parametrize(("experience", "chance"), [(10, 0), (11, 1)])
def test_a_level_counts_when_it_can_be_reached(experience, chance):
    # After a Defeat, only the level's Reward leaves enough to survive the fall.
    text = "\n@peril 1 Pit\n@win [[Fall]]\n@lose [[Fall]]\n:: Fall\n@wound 2\n[[Won]]"
    solution = solve(book(text), replace(BARE, experience=experience))
    assert solution.win_chance == exactly(19 / 27 + chance * 8 / 27)


def test_the_deadliest_passages_come_worst_first():
    text = "\n@peril 1 Pit\n@win [[Ape]]\n@lose [[Spikes]]\n:: Spikes\n@wound 9\n[[Won]]"
    solution = solve(book(text + "\n:: Ape\n@combat 9 Ape" + DECIDES))
    assert [name for name, _ in solution.deadliest] == ["Ape", "Spikes"]
    assert sum(chance for _, chance in solution.deadliest) == exactly(1)


def test_best_play_stays_alive_when_it_cannot_win():
    assert solve(book("\n[[Fall]]\n:: Fall\n@wound 4\n[[Lost]]")).deadliest == ()


def test_a_long_book_needs_no_deep_recursion():
    corridor = "".join(f"\n[[P{n}]]\n:: P{n}" for n in range(2000))
    assert solve(book(corridor + "\n[[Won]]")).win_chance == 1


def forks(count, asked):
    """A choice of two marks, so many times over. The end asks for the first few."""
    text = "".join(
        f"\n[[L{n}]] [[R{n}]]\n:: L{n}\n@mark M{n}\n[[P{n}]]\n:: R{n}\n[[P{n}]]\n:: P{n}"
        for n in range(count)
    )
    return book(text + "".join(f"\n@needs M{n} [[Won]]" for n in range(asked)) + "\n[[Lost]]")


def test_marks_that_nothing_asks_for_make_no_states():
    assert solve(forks(30, asked=0)).states == 3 * 30 + 2


def test_the_limit_on_states():
    small = forks(3, asked=3)
    states = solve(small).states
    assert solve(small, limits=Limits(states=states)).win_chance == 1
    with pytest.raises(TooManyStates, match=f"more than {states - 1} states"):
        solve(small, limits=Limits(states=states - 1))
    assert gc.isenabled()


def test_the_limit_on_work():
    with pytest.raises(TooManyStates, match="too many combinations"):
        solve(forks(30, asked=30), limits=Limits(work=50_000))


def test_the_policy_refuses_a_game_that_it_does_not_know():
    ape = book("\n@combat 2 Ape" + DECIDES)
    policy, (game, _) = solve(ape).policy, gamebook.begin(ape)
    assert policy(game).id == "roll:luck"
    with pytest.raises(Refusal, match="never comes to this"):
        policy(gamebook.correct(ape, game, Token.MIGHT, 1)[0])
    with pytest.raises(Refusal, match="is over"):
        policy(gamebook.choose(ape, gamebook.begin(ape, BARE)[0], "roll", ScriptedDice(1, 1, 1))[0])
