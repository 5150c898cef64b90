"""The same fight with more or fewer foes."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count, cycle

from rules.forecast.playout import Scene
from rules.health import Health


def with_numbers(scene: Scene, numbers: Mapping[int, int]) -> Scene:
    """`numbers` gives, by group, how many are fighting. Newcomers are unhurt copies of the rest."""
    fighters, squads = dict(scene.battle.fighters), list(scene.battle.squads)
    new_ids, models = count(max(fighters) + 1), {}
    for group, wanted in numbers.items():
        members = [fighter for fighter in fighters.values() if fighter.group == group]
        fighting = [fighter for fighter in members if fighter.fighting]
        for spare in fighting[wanted:]:
            del fighters[spare.id]
        at = next(
            n for n, squad in enumerate(squads) if squad.members[0] in {f.id for f in members}
        )
        for _, model in zip(range(wanted - len(fighting)), cycle(fighting), strict=False):
            pk, hp = next(new_ids), model.health.max_hp
            fighters[pk] = replace(model, id=pk, health=Health(hp, hp))
            models[pk] = model.id
            squads[at] = replace(squads[at], members=(*squads[at].members, pk))
    squads = [replace(s, members=tuple(pk for pk in s.members if pk in fighters)) for s in squads]
    battle = replace(scene.battle, fighters=fighters, squads=[s for s in squads if s.members])
    battle.spells = [spell for spell in battle.spells if spell.caster in fighters]
    return replace(scene, battle=battle, magic=scene.magic and scene.magic.with_copies(models))
