from tests.routes.who import GET, GM, POST

RULES = [
    (GM, GET, "random-table"),
    (GM, POST, "roll-on-table"),
]
