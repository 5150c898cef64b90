"""Best play, as choices in a real game."""

from rules import gamebook
from rules.barbarian import Choice, Gear
from rules.gamebook import Game, OpenLink
from rules.gamebook.solver.halves import Vitals
from rules.gamebook.solver.outlook import Needs
from rules.gamebook.solver.positions import Positions
from rules.gamebook.solver.values import Values
from rules.refusal import Refusal


class Policy:
    def __init__(self, positions: Positions, values: Values) -> None:
        self._positions = positions
        self._values = values

    def __call__(self, game: Game) -> OpenLink | Choice:
        """The best of `choices(book, game)`.

        It knows every game that follows it, and may refuse one that was played otherwise.
        """
        positions, sheet = self._positions, game.play_state.barbarian
        choices = gamebook.choices(positions.book, game)
        if not choices:
            raise Refusal("This adventure is over.")
        place = positions.places.of(game)
        needs = place.outlook.needs
        pack = positions.packs.plain(positions.packs.of(sheet), needs)
        if place.question and positions.answers.forced(place.question, pack):
            return choices[0]  # The question is only which of two like things to keep.
        position = positions.known.get((place, pack))
        lane = positions.lanes.of(Vitals.of(sheet).within(place.outlook.horizon))
        if not position or not position.lanes >> lane & 1:
            raise Refusal("Best play never comes to this.")
        best = _gist(self._values.best((position, lane)).choice, needs)
        return next(choice for choice in choices if _gist(choice, needs) == best)


def _gist(choice: OpenLink | Choice | None, needs: Needs) -> object:
    """What is left of a choice once its gear is nameless."""
    match choice:
        case OpenLink(link=link, price=price):
            return link, price and needs.gear(price)
        case Choice(verb, Gear() as gear):
            return verb, needs.gear(gear)
    return choice
