"""From a file to a new campaign: one action, all or nothing.

Checking, the dry run and renumbering all come before the write lock, which every table shares.
"""

from collections.abc import Callable
from typing import IO

from campaigns import runner
from campaigns.act import Act
from campaigns.actions import join
from campaigns.exports import catalogue, checking, files
from campaigns.exports.catalogue import columns, exported_models, label
from campaigns.exports.checking import damaged
from campaigns.exports.dry_run import dry_run
from campaigns.exports.progress import Progress
from campaigns.exports.saving_rows import new_campaign
from campaigns.exports.shapes import Values
from campaigns.limits import MOST_SEATS
from campaigns.models import Campaign, Entry, Member, User
from rules.refusal import Refusal

# The names on the seats that an importer may take, by their ids in the file.
Seats = dict[int, str]
NEW_SEAT = 0


class WhichSeat(Refusal):
    def __init__(self, choices: Seats) -> None:
        super().__init__(f"This campaign has several GMs: {', '.join(choices.values())}.")
        self.choices = choices


def only_seat(choices: Seats) -> int:
    """There is none if the GM's account was deleted while the campaign was archived."""
    if len(choices) > 1:
        raise WhichSeat(choices)
    return next(iter(choices), NEW_SEAT)


def import_campaign(
    file: IO[bytes],
    user: User,
    progress: Progress | None = None,
    *,
    any_size: bool = False,
    choose_seat: Callable[[Seats], int] = only_seat,
) -> Campaign:
    """`user` takes a GM's seat. The other seats wait, as guests', to be asked for."""
    progress = progress or Progress()
    allowed = {name: columns(model) for name, model in exported_models().items()}
    tables = checking.tables(files.read(file, "campaign", any_size=any_size), allowed, progress)
    if len(tables[label(Campaign)]) != 1:
        raise damaged("it should hold exactly one campaign")
    _check_undos(tables[label(Entry)])
    (heading,) = tables[label(Campaign)].values()
    if not heading.get("solo") and not user.may_start_campaigns:
        raise Refusal("Only GMs invited by whoever runs this Wardrum can import campaigns.")
    members = tables[label(Member)]
    choices = _seats_to_take(members, solo=heading.get("solo", False))
    mine = only_seat(choices) if heading.get("solo") else choose_seat(choices)
    dry_run(tables, progress)

    def sitter(pk: int) -> User:
        return user if pk == mine else join.new_guest(members[pk]["name"])

    def arrive(act: Act) -> None:
        act.kind, act.quiet = Entry.Kind.FINAL, True
        if mine not in members:
            _add_seat(act, user)
        act.say(f"{act.campaign} is imported from a file.", secret=True)

    with new_campaign(tables, progress, sitter) as campaign:
        runner.run(runner.visitor(campaign, str(user), gm=True), arrive)
    return Campaign.objects.get(pk=campaign.pk)


def _check_undos(log: dict[int, Values]) -> None:
    for pk, entry in log.items():
        if any(target >= pk for target in entry.get("targets") or ()):
            raise damaged(f"log entry {pk} undoes one that comes after it")


def _seats_to_take(members: dict[int, Values], *, solo: bool) -> Seats:
    taken = {pk: row for pk, row in members.items() if not row.get("archived")}
    if len(taken) > (most := 1 if solo else MOST_SEATS):
        raise damaged(f"it has {len(taken):,} seats, and the most is {most}")
    if solo and any(row.get("role") == Member.Role.GM for row in taken.values()):
        raise damaged("it is a solo game with a GM")
    return {
        pk: row["name"] for pk, row in taken.items() if solo or row.get("role") == Member.Role.GM
    }


def _add_seat(act: Act, user: User) -> None:
    role = Member.Role.PLAYER if act.campaign.solo else Member.Role.GM
    seat = act.add(Member, user=user, name=str(user)[:40], role=role)
    if act.campaign.solo:
        for sort in catalogue.characters.values():
            for character in sort.model.objects.filter(sort.only, campaign=act.campaign):
                act.change(character, player=seat)
