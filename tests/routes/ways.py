from tests.routes.who import OWNER, POST

RULES = [(OWNER, POST, "fill-slot empty-slot settle-spell-name join-school hold-in-mind")]
