from tests.routes.who import BOTH, OWNER, POST, TABLE

RULES = [
    (OWNER, BOTH, "edit-terms"),
    (OWNER, POST, "pay-hireling pay-staff"),
    (TABLE, POST, "pay-everyone"),
]
