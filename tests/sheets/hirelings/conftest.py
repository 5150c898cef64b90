import pytest

from sheets.models import Creature


@pytest.fixture
def hire(player, hero):
    """The player hires someone for their hero."""

    def hire(name="Wat", *, by=player, **form):
        by.tap(
            "hire",
            name=name,
            **{"kind": "hireling", "hit_dice": "1", "hp": 4, "employer": hero.pk} | form,
        )
        return Creature.objects.latest("pk")

    return hire
