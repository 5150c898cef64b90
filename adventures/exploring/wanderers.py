"""Rolling a wanderer (E4), and the fight with it. Players learn nothing until that starts."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from adventures import access
from adventures.actions.fights import prepare_fight
from adventures.exploring import foes, sources
from adventures.models.exploring import Wanderer
from adventures.reading.concealment import concealed
from adventures.room_foes.known_monsters import known_monsters
from campaigns.act import Act
from campaigns.log.lines import die, harm, strong
from campaigns.models import Campaign, Member
from encounters.actions import rounds
from encounters.actions.surprise_and_reaction import speakers_modifier
from encounters.bestiary.statblocks import Foes, read_many_foes
from encounters.state.roster import Roster
from rules import random_tables
from rules.dice import Ask, Dice, Faces
from rules.refusal import Refusal
from rules.stat_block import StatBlock
from rules.surprise_and_reaction import attitude, loses_the_first_round, roll_meeting
from sheets import stats
from sheets.models import Creature


class _RolledForTheGM(Dice):
    """An action's dice, which someone with real dice isn't asked for."""

    PREFIX = "Wanderer: "

    def __init__(self, act: Act) -> None:
        self._dice = act.dice
        self._dice.withhold(self.PREFIX)

    def roll_all(self, asks: Sequence[Ask]) -> list[Faces]:
        return self._dice.roll_all([replace(ask, label=self.PREFIX + ask.label) for ask in asks])


def at_hand(campaign: Campaign) -> Wanderer | None:
    """None too for one that came in a release that didn't say who it was."""
    if not campaign.wanderer:
        return None
    return next(reversed(campaign.snapshot.filter(Wanderer)), None)


def known(me: Member) -> list[StatBlock]:
    adventure = access.in_play(me.campaign)
    return known_monsters(me, adventure.pk if adventure else None)


def arrive_by_the_clock(act: Act) -> None:
    """The GM only meant to pass a turn, and so is asked for no more dice than the check's."""
    _arrive(act, _RolledForTheGM(act))


def call(act: Act) -> None:
    act.say("A wanderer is called for.", secret=True)
    _arrive(act, act.dice)


def _arrive(act: Act, dice: Dice) -> None:
    for earlier in act.campaign.snapshot.filter(Wanderer):
        act.remove(earlier)
    who, outdoors = _roll_who(act, dice), sources.is_outdoors(act.campaign)
    meeting = roll_meeting(dice, outdoors=outdoors)
    wanderer = act.add(Wanderer, outdoors=outdoors, **who, **asdict(meeting))
    act.change(act.campaign, wanderer=True)
    if wanderer.roll is None:
        act.say(harm(wanderer.problem), secret=True)
    else:
        rows = strong(" ".join(wanderer.text.splitlines()))
        act.say(f"{wanderer.table}: ", die(wanderer.roll), " ", rows, secret=True)
    if wanderer.foes:
        _tell(act, wanderer)


def _roll_who(act: Act, dice: Dice) -> dict[str, object]:
    table, others = sources.table_in_use(act.campaign)
    try:
        results = random_tables.roll(table, dice, others)
    except Refusal as refusal:
        if refusal.field:  # A real die was mistyped, and is to be asked for again.
            raise
        return {"table": table.title, "problem": str(refusal)}
    rows = [foes.as_rolled(result) for result in results]
    kinds = foes.count(foes.read_rows(rows, known(act.me)), dice)
    return {
        "table": table.title,
        "roll": results[0].rolled.total,
        "text": "\n".join(rows),
        "foes": [asdict(kind) for kind in kinds],
    }


def _tell(act: Act, wanderer: Wanderer) -> None:
    how = " ".join(filter(None, (surprise(wanderer), f"{mood(wanderer, act.campaign)}.")))
    act.say(f"{wanderer}, {wanderer.how_far}. {how}", secret=True)


def surprise(wanderer: Wanderer) -> str:
    if wanderer.party_surprised and wanderer.foes_surprised:
        return "Both sides are surprised, so neither gains."
    if wanderer.party_surprised:
        return "The party is surprised."
    return "They are surprised." if wanderer.foes_surprised else ""


def speaker_of(wanderer: Wanderer, campaign: Campaign) -> stats.Stats | None:
    if wanderer.speaker_id is None:
        return None
    speakers = campaign.snapshot.filter(Creature, pk=wanderer.speaker_id)
    return next(iter(stats.load(speakers, campaign)), None)


def mood(wanderer: Wanderer, campaign: Campaign) -> str:
    speaker = speaker_of(wanderer, campaign)
    return attitude(wanderer.reaction + (speakers_modifier(speaker) if speaker else 0))


def name_speaker(act: Act, wanderer: Wanderer, speaker: Creature | None) -> None:
    if act.change(wanderer, speaker=speaker):
        result = strong(f"{mood(wanderer, act.campaign)}.")
        act.say(speaker.named if speaker else "Nobody", " speaks: ", result, secret=True)


def correct(act: Act, wanderer: Wanderer, **fields: object) -> None:
    if act.change(wanderer, **fields):
        _tell(act, wanderer)


def name_foes(act: Act, wanderer: Wanderer, named: str) -> dict[str, object]:
    """The fields for foes that the GM names, in the words of the tracker's box."""
    hiding = {kind.name for kind in wanderer.kinds if kind.hidden}
    kinds = [
        replace(kind, hidden=kind.hidden or kind.name in hiding)
        for kind in foes.count(_read(act, wanderer, named), act.dice)
    ]
    return {"named": named, "problem": "", "foes": [asdict(kind) for kind in kinds]}


def _read(act: Act, wanderer: Wanderer, named: str) -> list[Foes]:
    """What the GM names can be a creature whose figures are in the row."""
    bestiary = known(act.me)
    in_the_row = foes.read_rows(wanderer.text.splitlines(), bestiary)
    if not named:
        return in_the_row
    own = [each.block for each in in_the_row if not each.made_up]
    return concealed(read_many_foes(named, [*own, *bestiary]), named)


def fight(act: Act, wanderer: Wanderer) -> None:
    if not wanderer.foes:
        raise Refusal("Nobody is named to fight. Name the foes first.")
    act.say(f"To the fight with {wanderer}.", secret=True)
    kinds = foes.as_counted(wanderer.kinds, _read(act, wanderer, wanderer.named))
    prepared = prepare_fight(act, "", kinds)
    act.change(wanderer, fight=prepared)
    for guess in (each for each in kinds if each.made_up):
        act.say(f"{guess.block.name} has no figures, so plain ones are a guess.", secret=True)
    roster = Roster(prepared, act.campaign)
    ours, theirs = wanderer.party_surprised, wanderer.foes_surprised
    for side in roster.sides:
        surprised = (ours, theirs) if side.is_party else (theirs, ours)
        act.change(side, surprised=loses_the_first_round(*surprised))
    rounds.start(act, prepared)
    for side in (side for side in roster.sides if side.surprised):
        act.say(roster.side_named(side), ": ", harm("surprised, and loses the first round."))
