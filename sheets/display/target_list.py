"""Everyone whom the GM can tick for some effects. `templates/sheets/targets.html` draws it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rules.effects import Aim, Does, Effects
from rules.effects.targets import why_immune
from sheets.stats import Stats
from sheets.targets import Candidates, as_target


@dataclass(frozen=True)
class TargetRow:
    id: int
    name: str
    note: str
    ticked: bool


@dataclass(frozen=True)
class Section:
    name: str
    open: bool
    targets: list[TargetRow]


def sections(
    groups: Sequence[Candidates],
    everyone: Mapping[int, Stats],
    effects: Effects,
    ticked: Collection[str],
    cover: int,
) -> list[Section]:
    """One for each group, and one for each side's loners. Those with a tick in them are open."""
    for_the_dead = effects.does == Does.REVIVES
    rows: dict[tuple[bool, str], list[TargetRow]] = {}
    for group in sorted(groups, key=lambda group: (group.friendly, len(group.members) == 1)):
        loners = "Friends" if group.friendly else "Foes"
        heading = group.friendly, group.name if len(group.members) > 1 else loners
        for each in group.members:
            if each.dead == for_the_dead:
                note = _note_on(everyone[each.pk], effects, cover)
                row = TargetRow(each.pk, str(each), note, str(each.pk) in ticked)
                rows.setdefault(heading, []).append(row)
    has_foes = not all(friendly for friendly, _ in rows)
    for_friends = effects.aimed_at == Aim.FRIENDS or not has_foes
    return [
        Section(
            name,
            any(row.ticked for row in these) if ticked else friendly == for_friends,
            these,
        )
        for (friendly, name), these in rows.items()
        if effects.aimed_at != Aim.CASTER
    ]


def _note_on(who: Stats, effects: Effects, cover: int) -> str:
    if why := why_immune(effects, as_target(who)):
        return why
    note = f"{who.creature.hp} HP"
    if not effects.save:
        return note
    return (
        f"{note} · saves {float(who.chance_to_save(effects.save, effects.save_bonus + cover)):.0%}"
    )
