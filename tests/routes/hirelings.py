from sheets.models import Employment
from tests.routes.who import BOTH, OWNER, POST, TABLE

RULES = [
    (TABLE, BOTH, "roll-hirelings"),
    (OWNER, BOTH, "edit-terms"),
    (OWNER, POST, "pay-hireling pay-staff"),
    (TABLE, POST, "pay-everyone"),
]


def arguments(scene):
    scene.player.edit("hire", name="Wat", wage="1 gp")
    scene.player.edit("edit-terms", Employment.objects.get().creature, owed="2 gp")
    return {}
