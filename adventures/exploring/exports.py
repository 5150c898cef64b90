from adventures.models.exploring import Wanderer
from campaigns import upgrades
from campaigns.exports import catalogue
from campaigns.exports import shapes as s
from encounters.bestiary.statblocks.hit_points import MAX_COUNT

KIND = {
    "name": s.text,
    "plural": s.text,
    "count": s.between(1, MAX_COUNT),
    "speed": s.maybe(s.between(0, 10**6)),
    "is_a_guess": s.flag,
    "hidden": s.flag,
}

catalogue.declare(Wanderer, with_character=False, shapes={"foes": s.list_of(s.record(KIND))})
catalogue.upgrades[3].append(upgrades.leave_rests_and_rations_off)
