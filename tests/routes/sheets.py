from tests.routes.who import BOTH, GET, GM, OWNER, POST, TABLE

RULES = [
    (TABLE, BOTH, "roll-up type-in hire"),
    (OWNER, GET, "sheet gear notes"),
    (OWNER, BOTH, "edit-sheet playing edit-item hand-over"),
    (OWNER, POST, "choose-class check attack earn level-up retire write-notes gain"),
    (OWNER, POST, "hit-points save end-condition use-item wear-item drop-item"),
    (OWNER, BOTH, "add-condition"),
    (GM, POST, "write-gm-notes kill offer-bargain"),
    (GM, BOTH, "afflict rename-condition"),
    (OWNER, POST, "sunder describe-gates last-breath answer-bargain"),
    (TABLE, POST, "first-aid loot"),
    (TABLE, GET, "party-fallen"),
]
