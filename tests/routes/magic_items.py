from tests.routes.who import BOTH, GET, GM, OWNER, POST

RULES = [
    (OWNER, GET, "ask-to-use magic-items"),
    (OWNER, POST, "copy-scroll"),
    (GM, BOTH, "use-as-ruled"),
]
