from tests.routes.who import BOTH, GET, GM, POST

RULES = [
    (GM, GET, "random-table"),
    (GM, BOTH, "add-table edit-table"),
    (GM, POST, "roll-on-table remove-table use-for-wanderers"),
]
