from adventures.importing import previews
from tests.routes.who import BOTH, GET, GM, POST

RULES = [
    (GM, GET, "adventures paste-more preview-adventure"),
    (GM, BOTH, "write-adventure copy-adventure rename-adventure add-room edit-room"),
    (GM, POST, "add-sample-dungeon play-adventure delete-adventure delete-room"),
    (GM, POST, "read-module add-preview discard-preview join-found-room"),
    (GM, BOTH, "rename-found-room split-found-room"),
]


def arguments(scene):
    scene.gm.tap("read-module", text="## 1. Gate\n\nRust.\n\n## 2. <xss>\n\n<xss>\n\nMoss.")
    return {"preview_token": previews.latest(scene.gm.member).token, "number": 2}
