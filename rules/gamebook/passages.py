"""Entering and leaving a passage: the steps that it sets, and what the book remembers.

Nothing here settles a step, so that play and the solver can each do so at their own pace.
"""

from dataclasses import replace

from rules.barbarian import Gear, Outcome, PlayState, Step, StepKind, events
from rules.gamebook.book import Link, Passage
from rules.gamebook.game import Game


def arrive(passage: Passage, game: Game) -> Game:
    """The game at `passage`, with all that happens there still to be settled."""
    # A Mount spent on the way in may have left too many Items.
    steps = [Step(StepKind.DISCARD)]
    visited = game.visited
    if passage.first_visit and passage.name not in visited:
        steps += passage.first_visit
        visited |= {passage.name}
    if passage.danger and passage.name not in game.beaten:
        steps.append(Step(StepKind.FACE, danger=passage.danger))
    offer = tuple(_on_offer(passage, game).values())
    play_state = PlayState(game.play_state.barbarian, tuple(steps), offer)
    return Game(
        passage.name, play_state, game.marks | passage.marks, visited, game.beaten, game.taken
    )


def remember(passage: Passage, game: Game, happened: events.Events) -> Game:
    """Note how the Danger went, and which Rewards were taken."""
    for event in happened:
        match event:
            case events.DangerRolled():
                game = replace(game, won=event.outcome is not Outcome.DEFEAT)
            case events.Unleashed():
                game = replace(game, won=True)
            case events.Gained(gear, events.GearSource.REWARD | events.GearSource.BARGAIN):
                place = next(at for at, left in _on_offer(passage, game).items() if left == gear)
                game = replace(game, taken=game.taken | {(passage.name, place)})
    return game


def leave(passage: Passage, game: Game) -> tuple[Game, Link | None]:
    """The link by which a settled Danger moves the story on, if it does so now."""
    if game.won is None or game.play_state.pending or game.play_state.barbarian.dead:
        return game, None
    # If the author left this outcome out, the story stops here.
    outcome = passage.win if game.won else passage.lose
    if outcome and game.won and passage.once:
        game = replace(game, beaten=game.beaten | {passage.name})
    return game, outcome


def _on_offer(passage: Passage, game: Game) -> dict[int, Gear]:
    rewards = enumerate(passage.rewards)
    return {place: gear for place, gear in rewards if (passage.name, place) not in game.taken}
