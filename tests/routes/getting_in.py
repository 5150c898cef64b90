from tests.routes.who import ANY_GM, ANYONE, BOTH, GET, POST, SIGNED_IN

RULES = [
    (ANYONE, BOTH, "set-up enter sign-in sign-out sign-up join recover"),
    (ANYONE, POST, "come-back"),
    (SIGNED_IN, GET, "home waiting"),
    (SIGNED_IN, BOTH, "account another-device"),
    (SIGNED_IN, POST, "replace-recovery-code"),
    (ANY_GM, BOTH, "new-campaign"),
]
