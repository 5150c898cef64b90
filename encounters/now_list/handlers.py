"""How a kind of line is worded and carried out.

`rules.combat` says what a kind is. Its `Handler`, in the file of the same name in
`encounters/actions/`, does the rest, which needs the database and the log.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from django.urls import reverse

from campaigns.act import Act
from campaigns.snapshot.memo import memo
from encounters.display import wording
from encounters.models import Deed
from encounters.now_list.results import Results, saving_throw
from encounters.state.roster import Roster
from rules.checks import Saver
from rules.combat.now_line import NowLine

Kind = TypeVar("Kind", bound=NowLine)
HANDLERS: dict[str, "LineHandler[Any]"] = {}


@dataclass(frozen=True)
class Button:
    label: str
    url: str


class LineHandler(Generic[Kind]):
    """Subclassing it with `handles=` a kind of line is all the registering there is."""

    # The button that carries it out.
    verb: ClassVar[str] = "Roll"
    # The button with which the GM says that it succeeds, if it has one.
    overrule: ClassVar[str] = ""
    # Whether a player may carry it out, for a creature that they run.
    players_may: ClassVar[bool] = False
    # Whether what it says is shown whole, and not cut off at one line.
    wraps: ClassVar[bool] = False
    # Once its `results` are in, whether any further dice are asked for, or rolled by the app.
    asks_for_more_dice: ClassVar[bool] = True

    def __init_subclass__(cls, handles: type[NowLine] | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if handles:
            HANDLERS[handles.kind] = cls()

    def perform(self, act: Act, roster: Roster, line: Kind, *, sure: bool) -> None:
        """With `sure`, the GM says that it succeeds. A kind that needs a decision has a dialog."""
        raise NotImplementedError

    def skip(self, act: Act, roster: Roster, line: Kind) -> None:
        """Whatever must change so that it doesn't fall due again."""

    def title(self, roster: Roster, line: Kind) -> str:
        return wording.who(roster, line.who)

    def describe(self, roster: Roster, line: Kind, *, for_players: bool = False) -> str:
        """What it says after the title. Chances are the GM's, as they give figures away."""
        said = wording.intent(roster, line.squad, line.who, for_players=for_players)
        return f"{said}: no target" if line.lacks_a_target and not line.idle else said

    def needs(self, roster: Roster, line: Kind, *, for_players: bool = False) -> str:
        """What its dice must show, such as "needs 12". It must give players no secret."""
        return ""

    def results(self, roster: Roster, line: Kind, *, for_players: bool = False) -> Results | None:
        """How it takes real dice. Without this, they are asked for once it is pressed."""
        return None

    def once_done(self, roster: Roster, line: Kind) -> str:
        """What it goes on saying after the title, once it is ticked."""
        return self.describe(roster, line)

    def why_here(self, roster: Roster, line: Kind) -> str:
        """Why it is out of initiative order, if it is."""
        return ""

    def reminder(self, roster: Roster, line: Kind) -> str:
        """What the GM should remember while it is up."""
        return ""

    def dialog(self, roster: Roster, line: Kind) -> Button | None:
        """Where the GM changes or decides it. What was declared can be declared again."""
        return declare_button(roster, line) if line.declared_as else None

    def afterwards(self, roster: Roster, deed: Deed) -> tuple[str, Button] | None:
        """Once it is done: how it came out, and a tap that changes that."""
        return None


class SaveHandler(LineHandler[Kind]):
    """A line whose first roll is one save. It takes the d20, or just saved or failed."""

    def saver(self, roster: Roster, line: Kind) -> Saver:
        """The number to reach and the bonus, as `perform` will roll them."""
        raise NotImplementedError

    def needs(self, roster: Roster, line: Kind, *, for_players: bool = False) -> str:
        return self.saver(roster, line).ask.hint

    def results(self, roster: Roster, line: Kind, *, for_players: bool = False) -> Results | None:
        return saving_throw(self.saver(roster, line))


def handler_for(line: Kind) -> LineHandler[Kind]:
    return HANDLERS[line.kind]


def results_of(roster: Roster, line: NowLine, *, for_players: bool) -> Results | None:
    if line.idle or line.needs_a_decision:
        return None
    return handler_for(line).results(roster, line, for_players=for_players)


@memo
def fight_url(roster: Roster, route: str, *ids: int) -> str:
    return reverse(route, args=[roster.campaign.pk, roster.fight.pk, *ids])


def declare_button(roster: Roster, line: NowLine) -> Button:
    is_aimed = not (line.idle or line.needs_a_decision)
    url = f"{fight_url(roster, 'declare')}?squad={line.squad.key}"
    return Button("Aim" if is_aimed else "Declare", url)
