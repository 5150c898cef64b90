from tests.routes.who import BOTH, GET, GM, OWNER, POST, TABLE

RULES = [
    (TABLE, GET, "table arrive stream log house-rules fight my-sheet new-character"),
    (TABLE, POST, "roll stash-gain"),
    (OWNER, POST, "undo redo"),
    (GM, GET, "players"),
    (GM, BOTH, "edit-house-rules edit-calendar invitation"),
    (GM, POST, "pass-time carry-on give-up-time go-to wave-off"),
    (GM, POST, "use-preset reset-join-link answer-request"),
    (GM, POST, "remove-player set-role archive-campaign restore-campaign"),
]
