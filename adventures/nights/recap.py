"""Drafting a night's recap. It holds only what the players have seen, and the titles of rooms."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from string import capwords
from typing import Any

from django.db.models import QuerySet
from django.utils.text import Truncator

from adventures.models import Adventure, Room
from adventures.models.nights import LONGEST_TEXT
from adventures.nights import events
from adventures.nights.events import Event
from adventures.nights.fights import tell_fight
from adventures.nights.haul import haul
from adventures.nights.wording import listed
from campaigns.models import Campaign
from encounters.models import Fight
from encounters.state.roster import Roster
from sheets.models import Adventurer, Barbarian, Creature
from spellbooks.models import Casting

SHARING = "Shared out: "
# A room that was entered, a fight, or someone who died.
Step = Room | Fight | Creature | Barbarian


def draft(campaign: Campaign, after: int, last: int) -> str:
    """Of the entries after the first of those ids, up to the second."""
    standing, everything = events.between(campaign.pk, after, last)
    found = haul(standing, everything)
    rewards = [f"The haul was {listed(found)}."] if found else []
    rewards += [*_experience(campaign, standing), *_levels(standing)]
    paragraphs = [*_story(campaign, standing), _spells(standing), rewards]
    text = "\n\n".join(" ".join(sentences) for sentences in paragraphs if sentences)
    return Truncator(text).chars(LONGEST_TEXT)


def _story(campaign: Campaign, standing: list[Event]) -> list[list[str]]:
    """In the order in which things happened, with a new paragraph for the rooms after a fight."""
    # What becomes of a fight once the party has left it is the GM's secret.
    seen_to_end = {
        change.pk: change.after["state"] == Fight.State.OVER
        for event in standing
        for change in event.changes(Fight)
        if event.told and "state" in change.after
    }
    paragraphs: list[list[str]] = [[]]
    explored: set[Room] = set()
    for kind, steps in groupby(_steps(standing), type):
        if kind is Room:
            rooms = [step for step in steps if isinstance(step, Room)]
            paragraphs.append(list(_rooms(rooms, explored)))
            explored.update(rooms)
            continue
        for step in steps:
            if isinstance(step, Fight):
                is_over = seen_to_end.get(step.pk, False)
                paragraphs[-1].append(tell_fight(Roster(step, campaign), is_over=is_over))
            elif isinstance(step, Creature) and not step.dead:
                paragraphs[-1].append(f"{step} died, but lives again.")
            else:
                paragraphs[-1].append(f"{step} died.")
    return paragraphs


def _steps(standing: list[Event]) -> list[Step]:
    """A room each time that it is entered, and anything else only where it first comes up."""
    every = [each for event in standing for each in _named_by(event)]
    first = {each: place for place, each in reversed(list(enumerate(every)))}
    named = [each for place, each in enumerate(every) if each[0] is Room or first[each] == place]
    tellable: dict[type[Step], QuerySet[Any]] = {
        Room: Room.everything.filter(is_room=True).defer("text"),
        Fight: Fight.everything.all(),
        Creature: Creature.everything.exclude(kind=Creature.Kind.MONSTER),
        Barbarian: Barbarian.everything.all(),
    }
    rows = {
        (model, pk): row
        for model, among in tellable.items()
        for pk, row in among.in_bulk([pk for kind, pk in named if kind is model]).items()
    }
    return [rows[each] for each in named if each in rows]


def _named_by(event: Event) -> Iterator[tuple[type[Step], int]]:
    for change in event.changes(Adventure):
        if room_id := change.after.get("party_at_id"):
            yield Room, room_id
    for change in event.changes(Fight):
        if event.told and change.after.keys() & {"state", "round", "phase", "turn_id"}:
            yield Fight, change.pk
    for change in event.changes(Creature):
        if change.after.get("dead"):
            yield Creature, change.pk
    for change in event.changes(Barbarian):
        if change.after.get("might") == 0:
            yield Barbarian, change.pk


def _rooms(rooms: list[Room], explored: set[Room]) -> Iterator[str]:
    """A room that was seen before is named only if the party stopped there."""
    new = [room for room in dict.fromkeys(rooms) if room not in explored]
    places = list(dict.fromkeys(_as_a_place(room.title) for room in new if room.title))
    if untitled := sum(not room.title for room in new):
        places.append("another room" if untitled == 1 else f"{untitled} more rooms")
    if places:
        yield f"The party explored {listed(places)}."
    if new[-1:] != rooms[-1:]:
        yield f"They went back to {_as_a_place(rooms[-1].title) or 'an earlier room'}."


def _as_a_place(title: str) -> str:
    """Modules often print titles in capitals."""
    return (capwords(title) if title.isupper() else title).rstrip(".")


def _spells(standing: list[Event]) -> list[str]:
    """Players don't hear the names of monsters' spells."""
    ids = [
        change.pk
        for event in standing
        for change in event.changes(Casting)
        if change.after.get("state") == Casting.State.CAST
    ]
    ours = Casting.everything.exclude(creature__kind=Creature.Kind.MONSTER)
    castings = ours.select_related("creature").in_bulk(ids)
    by_caster: dict[Creature, Counter[str]] = defaultdict(Counter)
    for casting in (castings[pk] for pk in ids if pk in castings):
        by_caster[casting.creature][casting.name] += 1
    return [
        f"{caster} cast {listed(name + _times(count) for name, count in spells.items())}."
        for caster, spells in by_caster.items()
    ]


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def _experience(campaign: Campaign, standing: list[Event]) -> Iterator[str]:
    for event in standing:
        if event.told.startswith(SHARING):
            yield f"They shared out {event.told.removeprefix(SHARING)}"
    sheets = Adventurer.everything.filter(campaign=campaign)
    owners = dict(sheets.values_list("pk", "creature_id"))
    earned: Counter[int] = Counter()
    for event in standing:
        for change in event.changes(Adventurer):
            if not change.added and change.rise("level") >= 0:  # A drain is told as a level.
                earned[owners[change.pk]] += change.rise("xp")
        for change in event.changes(Creature):
            if not change.added:
                earned[change.pk] += change.rise("short_xp")
    friends = Creature.everything.exclude(kind=Creature.Kind.MONSTER)
    by_amount: dict[int, list[str]] = defaultdict(list)
    for creature in friends.filter(pk__in=list(+earned)).order_by("pk"):
        by_amount[earned[creature.pk]].append(str(creature))
    for xp, names in sorted(by_amount.items(), reverse=True):
        yield f"{listed(names)} earned {xp:,} XP{' each' if names[1:] else ''}."


def _levels(standing: list[Event]) -> Iterator[str]:
    began: dict[int, int] = {}
    ended: dict[int, int] = {}
    for event in standing:
        for change in event.changes(Adventurer):
            if "level" in change.after and not change.added:
                began.setdefault(change.pk, change.before["level"])
                ended[change.pk] = change.after["level"]
    friends = Adventurer.everything.exclude(creature__kind=Creature.Kind.MONSTER)
    for sheet in friends.filter(pk__in=list(ended)).select_related("creature").order_by("pk"):
        if (level := ended[sheet.pk]) != began[sheet.pk]:
            yield f"{sheet} {'reached' if level > began[sheet.pk] else 'fell to'} level {level}."
