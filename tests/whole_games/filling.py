"""Filling a form in as people do: mostly leaving it be, and now and then getting it wrong."""

# Only the GM types it, and only where players mustn't look.
GM_ONLY = "xyzzy"
# Notes are signed, so that an undo can be caught taking back someone else's.
WROTE_THIS = "wrote this"
PICKED = {"who", "actors", "targets", "word"}
GEAR = ["3 torches", "lantern, 2 oil", "shield", "spear", "short bow, 20 arrows", "40 gp", "rope"]
GEAR += ["2 potions of healing", "chain mail", "rope 1 gp", "3 torches 7 sp", "wand (3 charges)"]
GEAR += ["halberd", "10 arrows +1", "ring of protection +1", "ruby (50 gp)", "2 wands (2 charges)"]
FOES = ["4 goblins", "2 skeletons", "ogre", "2 wolves", "shaman hd3 hp14", "zombie"]
WORDS = {
    "amount": ["1", "2", "5", "d6", "19"],
    "coins amount": ["5", "50", "120"],
    "stash-coins amount": ["50", "100", "120"],
    "quantity": ["1", "2", "50"],
    "things": GEAR,
    "place": ["the inn", "camp"],
    "price": ["", "3 gp", "5 sp"],
    "gm_name": ["", f"{GM_ONLY} +1"],
    "gm_note": ["", GM_ONLY],
    "gear": GEAR,
    "text": FOES,
    "offer-bargain text": ["Your name."],
    "describe-gates text": ["Cold iron."],
    "hp": ["1", "4", "-1"],
    "max_hp": ["3", "12", "40"],
    "xp": ["50", "3000"],
    "gp": ["90"],
    "name": ["Wat", "Ember", "Ömer"],
    "add-condition name": ["Blessed", "Paralysed", "Asleep", "Prone"],
    "count": ["1", "3"],
    "most": ["3", "5"],
    "roll": ["2d6", "2-in-6"],
    "words": ["Ash, Bone", "Cold, Rain, Iron"],
    "names": ["Bless, Cure Light Wounds", "Sleep"],
    "slots": ["2/1"],
    "ruling": ["It rains ash."],
    "edit-word-list text": ["Ash, Bone, Cold, Dust, Ember, Frost"],
    "triggers": ["The smell of blood"],
    "trigger": ["Blood"],
    "attacks": ["bite d6"],
    "hit_dice": ["1", "3"],
    "percent": ["50"],
    "initiative": ["1", "4", "6"],
    "edit-fight name": [GM_ONLY],
    "write-gm-notes text": [GM_ONLY, f"{GM_ONLY} again"],
}
SLIPS = ["", "0", "-3", "abc", "999999", "<b>"]


def fill(control, rng, faces, *, careful=False):
    """The data to send. A `careful` person makes no slips, and changes no default."""
    data = {}
    for name in dict.fromkeys(box.name for box in control.boxes):
        boxes = [box for box in control.boxes if box.name == name]
        if boxes[0].sides:
            data[name] = [faces.pop(0) if faces else rng.randint(1, box.sides) for box in boxes]
        elif values := _values(control.route, boxes, rng, careful):
            data[name] = values
    return data | control.sends


def _values(route, boxes, rng, careful):
    first = boxes[0]
    meddles = not careful and rng.random() < 0.25
    if first.kind in ("checkbox", "radio"):
        ticked = [box.value for box in boxes if box.checked]
        if not meddles and (ticked or not (first.kind == "radio" or first.name in PICKED)):
            return ticked
        most = 1 if first.kind == "radio" else min(len(boxes), rng.choice([1, 1, 2, 3]))
        return [
            box.value for box in rng.sample(boxes, most) if not (box.checked and len(boxes) == 1)
        ]
    if first.kind == "select":
        default = first.value if first.checked else next(iter(first.options), "")
        return [
            rng.choice(first.options) if first.options and (meddles or not default) else default
        ]
    if first.kind == "hidden":
        return [box.value for box in boxes]
    return [_text(route, box, rng, careful) for box in boxes]


def _text(route, box, rng, careful):
    words = WORDS.get(f"{route} {box.name}") or WORDS.get(box.name)
    if not careful and rng.random() < 0.02:
        return rng.choice(SLIPS)
    if words and (not box.value or (not careful and rng.random() < 0.5)):
        return rng.choice(words)
    if box.value.isdecimal() and not careful and rng.random() < 0.15:
        return str(int(box.value) + rng.choice([-1, 1, 2]))
    return box.value
