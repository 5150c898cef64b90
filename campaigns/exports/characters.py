"""Importing a character, or moving one between campaigns. Each is all or nothing."""

import io
from dataclasses import asdict
from typing import IO, Any

from django.db import transaction

from campaigns import runner
from campaigns.act import Act, Stale
from campaigns.exports import catalogue, checking, exporting, files, saving_rows, shapes
from campaigns.exports.catalogue import exported_models, label, options_of
from campaigns.exports.checking import damaged
from campaigns.exports.dry_run import dry_run
from campaigns.exports.progress import Progress
from campaigns.exports.shapes import Ids, Tables
from campaigns.models import Campaign, Entry, Member
from rules.refusal import Refusal

MOST_BELONGINGS = 5000


def import_character(me: Member, file: IO[bytes]) -> Any:
    """A player plays the character that they bring. The file is read before the lock is taken."""
    table = me.campaign
    sort, tables, clock = _read(file, table)
    setting = {"name": table.name, "clock": clock, **asdict(table.house)}
    dry_run(tables | {label(Campaign): {1: setting}}, Progress())
    ids, arrived = saving_rows.find_or_make_shared(tables), []

    def arrive(act: Act) -> None:
        arrived.append(_arrive(act, sort, ids, clock, None if me.is_gm else me))

    runner.run(me, arrive)
    return arrived[0]


def _read(file: IO[bytes], table: Campaign) -> tuple[catalogue.Character, Tables, int]:
    """The sort of character, its checked rows, and the clock that its timers count from."""
    if table.solo:
        raise Refusal("A solo game has room for only its own barbarian.")
    document = files.read(file, "character")
    sort = _sort_of(document)
    allowed = catalogue.character_tables(sort.model)
    tables = checking.tables(document, allowed | catalogue.content_tables(sort.model), Progress())
    _check_one_character(tables, allowed, label(sort.model))
    with checking.naming_faults("its clock"):
        clock = shapes.between(0, shapes.BIGGEST)(document.get("clock"), Ids({}, {}))
    return sort, tables, clock


def _arrive(
    act: Act, sort: catalogue.Character, ids: Ids, clock: int, player: Member | None
) -> Any:
    _shift_timers(ids.source, act.campaign.clock - clock)
    for content in catalogue.campaign_content[sort.model]:
        content.settle(act, ids.source)
    character = saving_rows.add_character(act, ids, sort.model, player)
    if not sort.model.objects.filter(sort.only, pk=character.pk).exists():
        raise damaged("it holds a monster, not a character")
    act.say(character.named, " arrives from another table.", at=0)
    return character


def _sort_of(document: files.Document) -> catalogue.Character:
    tables = document.get("tables")
    for sort in catalogue.characters.values():
        if isinstance(tables, dict) and label(sort.model) in tables:
            return sort
    raise damaged("it holds no character")


def _check_one_character(tables: Tables, allowed: dict[str, dict[str, Any]], root: str) -> None:
    if len(tables[root]) != 1:
        raise damaged("it should hold exactly one character")
    if sum(map(len, tables.values())) > MOST_BELONGINGS:
        raise Refusal(f"A character can bring at most {MOST_BELONGINGS:,} things.")
    for name, fields in allowed.items():
        links = [column for column, field in fields.items() if field.is_relation]
        for pk, row in tables[name].items():
            if name != root and not any(map(row.get, links)):
                raise damaged(f"{name} {pk} belongs to nobody")


def _shift_timers(tables: Tables, rounds: int) -> None:
    """What had six rounds to run there has six to run here."""
    for name in tables.keys() & exported_models().keys():
        for column, shift in options_of(exported_models()[name]).on_the_clock.items():
            for row in tables[name].values():
                if row.get(column) is not None:
                    row[column] = shift(row[column], rounds)


@transaction.atomic
def move_character(character: Any, here: Member, there: Member) -> Any:
    """Neither half can be undone alone, as that would leave two of them, or none."""
    if here.campaign_id == there.campaign_id:
        raise Refusal(f"{character} is already in {there.campaign}.")
    moved: list[Any] = []

    def leave(act: Act) -> None:
        current = type(character).objects.filter(pk=character.pk).first()
        if current is None:
            raise Stale(f"{character} has already left.")
        file = exporting.character_file(current, secrets=here.is_gm or act.campaign.solo)
        user = current.player.user_id if current.player else 0
        player = Member.objects.filter(campaign=there.campaign_id, user=user).first()

        def arrive(act: Act) -> None:
            act.kind = Entry.Kind.FINAL
            sort, tables, clock = _read(io.BytesIO(file), act.campaign)
            moved.append(_arrive(act, sort, saving_rows.find_or_make_shared(tables), clock, player))

        runner.run(there, arrive)
        act.kind = Entry.Kind.FINAL
        act.remove(current)
        act.say(current.named, " leaves for another table.")

    runner.run(here, leave)
    return moved[0]
