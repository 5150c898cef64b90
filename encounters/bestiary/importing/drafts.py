"""Imported monsters that wait in the preview: stored, read in batches, and corrected."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import User
from encounters.bestiary import monster_rows
from encounters.bestiary.importing.foundry import DETAILS
from encounters.bestiary.statblocks import Excerpt, Question, split_blocks
from encounters.bestiary.statblocks.excerpts import MAX_MONSTERS, MAX_NOTES
from encounters.models import Monster
from encounters.models.monster import Draft
from rules.damage_by_weapon import with_weapon_dice
from rules.refusal import Refusal
from rules.stat_block import StatBlock

SLICE = 250  # Read in well under a second, so that a page can show its progress.
LETTER = re.compile(r" \([A-Z]+\)$")  # Of "Goblin (B)".
State = Draft.State


@transaction.atomic
def create(user: User, excerpts: Sequence[tuple[str, Excerpt]]) -> None:
    """Each excerpt comes with the name of its file."""
    user.drafts.filter(state=State.KNOWN).delete()
    if user.drafts.count() + len(excerpts) > MAX_MONSTERS:
        raise Refusal(
            f"That would leave over {MAX_MONSTERS:,} monsters waiting. Bring them in parts."
        )
    now = timezone.now()
    Draft.objects.bulk_create(
        Draft(owner=user, file=file[:255], entry=asdict(excerpt), imported_at=now)
        for file, excerpt in excerpts
    )


def read_some(user: User) -> None:
    drafts = list(user.drafts.filter(state=State.UNREAD)[:SLICE])
    as_it_came = {draft.pk: draft.fingerprint for draft in drafts}
    # Reading comes before the transaction, which would hold up every table on the server.
    drafts = [_read(draft) for draft in drafts]
    # One that was answered or retyped is no longer simply what its text says.
    fresh = {draft.pk: Excerpt(**draft.entry) for draft in drafts if not as_it_came[draft.pk]}
    twins = _from_the_same_text(user, fresh)
    with transaction.atomic():
        unread = set(user.drafts.filter(state=State.UNREAD).values_list("pk", flat=True))
        drafts = [draft for draft in drafts if draft.pk in unread]
        marks = [draft.fingerprint for draft in drafts]
        waiting = user.drafts.filter(fingerprint__in=marks).exclude(
            state__in=[State.UNREAD, State.KNOWN]
        )
        seen = {
            *waiting.values_list("fingerprint", flat=True),
            *_known(user, drafts),
        }
        for draft in drafts:
            if draft.fingerprint in seen or draft.pk in twins:
                draft.state = State.KNOWN
            seen.add(draft.fingerprint)
            # The file will ask the same question next time, so that is what it is known by.
            draft.fingerprint = as_it_came[draft.pk] or draft.fingerprint
        # Far quicker than `bulk_update`, which builds a CASE for each field.
        Draft.objects.filter(pk__in=[draft.pk for draft in drafts]).delete()
        Draft.objects.bulk_create(drafts)


def retype(draft: Draft, text: str) -> None:
    draft.entry = asdict(replace(Excerpt(**draft.entry), text=text, problem=""))
    draft.state = State.UNREAD
    draft.save(update_fields=["entry", "state"])


@transaction.atomic
def answer(draft: Draft, choice: int, *, for_all: bool) -> None:
    answered = [draft]
    if for_all and draft.topic:
        answered = list(draft.owner.drafts.filter(state=State.ASKING, topic=draft.topic))
    for each in answered:
        retype(each, each.answers[choice]["text"])


def correct(draft: Draft, figures: dict[str, Any]) -> None:
    """What the GM has looked over is no longer unsure, nor derived unless it is left empty."""
    draft.figures, draft.name, draft.state = figures | {"unsure": []}, figures["name"], State.READY
    draft.derived = []
    draft.save()


def leftovers(draft: Draft) -> tuple[str, ...]:
    """The pieces of its text whose figures found no place. They are read again, not stored."""
    try:
        return Excerpt(**draft.entry).read().block.leftovers
    except Refusal:
        return ()


def were_asked(user: User) -> QuerySet[Draft]:
    """Those that are skipped because their question was answered in an earlier import."""
    return user.drafts.filter(state=State.KNOWN).exclude(answers=[])


def duplicate_of(user: User, excerpt: Excerpt, block: StatBlock) -> Monster | None:
    mark = monster_rows.fingerprint(block)
    alike = (m for m in _candidates(user, [block.name], [mark]) if mark in _fingerprints(m))
    return next(alike, None) or _from_the_same_text(user, {0: excerpt}).get(0)


def _from_the_same_text(user: User, excerpts: dict[int, Excerpt]) -> dict[int, Monster]:
    """A fingerprint is of what was read, and an earlier release may have read it differently."""
    # In our own download, the source says nothing of the figures, which may have been edited.
    excerpts = {key: e for key, e in excerpts.items() if e.source and not e.is_our_own_row}
    sources = {key: e.source[:MAX_NOTES].partition(DETAILS)[0] for key, e in excerpts.items()}
    titles = {key: excerpt.title for key, excerpt in excerpts.items()}
    names, wanted = user.monsters.values_list("pk", "name"), set(titles.values())
    namesakes = [pk for pk, name in names if LETTER.sub("", name) in wanted]
    by_name = defaultdict(list)
    for monster in user.monsters.filter(pk__in=namesakes):
        by_name[LETTER.sub("", monster.name)].append(monster)
    # One that was saved from its form has a browser's line ends.
    spellings = [text.replace("\n", end) for text in sources.values() for end in ("\n", "\r\n")]
    by_source = {m.source.replace("\r", ""): m for m in user.monsters.filter(source__in=spellings)}
    found = {}
    for key, source in sources.items():
        holders = (monster for monster in by_name[titles[key]] if _holds(monster.source, source))
        # Two notes may be alike but for the file names that name them.
        renamed = by_source.get(source) if excerpts[key].name in source else None
        if twin := renamed or next(holders, None):
            found[key] = twin
    return found


def _holds(stored: str, source: str) -> bool:
    """Whether the stored text is this block, perhaps with some of the room that follows it."""
    stored = stored.replace("\r", "")
    if stored == source or source not in stored or DETAILS in stored:
        return stored == source
    return any(excerpt.source == source for excerpt in split_blocks(stored))


def _fingerprint_of_unread(excerpt: Excerpt) -> str:
    return monster_rows.fingerprint(StatBlock(excerpt.title, special=excerpt.text))


def _read(draft: Draft) -> Draft:
    excerpt = Excerpt(**draft.entry)
    draft.problem, draft.answers, draft.topic = "", [], ""
    try:
        reading = excerpt.read()
    except Refusal as refusal:
        draft.state, draft.name = State.UNREADABLE, excerpt.title
        draft.problem = f"{refusal} {excerpt.remark}".strip()  # A misjudged encoding may be why.
        draft.fingerprint = _fingerprint_of_unread(excerpt)
        if isinstance(refusal, Question):
            draft.state, draft.answers = State.ASKING, [asdict(a) for a in refusal.answers]
            # "Descending: 9 [10]" and "Descending: 10 [9]" are the same answer.
            stems = [answer.label.partition(": ") for answer in refusal.answers]
            draft.topic = "|".join(stem for stem, colon, _ in stems if colon)
    else:
        draft.state, draft.name = State.READY, reading.block.name
        draft.figures, draft.derived = monster_rows.as_row(reading.block), sorted(reading.derived)
        draft.fingerprint = monster_rows.fingerprint(reading.block)
    return draft


def _known(user: User, drafts: Sequence[Draft]) -> set[str]:
    marks = [draft.fingerprint for draft in drafts]
    monsters = _candidates(user, [draft.name for draft in drafts], marks)
    return {mark for monster in monsters for mark in _fingerprints(monster)}


def _candidates(user: User, names: list[str], marks: list[str]) -> Iterable[Monster]:
    return user.monsters.filter(name__in=names) | user.monsters.filter(fingerprint__in=marks)


def _fingerprints(monster: Monster) -> tuple[str, str, str]:
    """As it came, as it is now, and as its CSV has it, with the dice of its weapons."""
    block = monster_rows.as_block(monster)
    exported = replace(block, attacks=with_weapon_dice(block.attacks))
    return monster.fingerprint, monster_rows.fingerprint(block), monster_rows.fingerprint(exported)
