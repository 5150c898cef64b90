"""Real dice on a line of shots or blows.

Attacks that are alike share a box, and each word in it is one attack: `4` a hit for that damage,
`0` a miss, `*15` the d20, `=17` its total, `+` a hit whose damage is still to come. The rest miss.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import QueryDict

from campaigns.act import Stale
from campaigns.actions.gm_override import ANYWAY, AskTheGM
from campaigns.forms.results import OUTCOMES, ResultBox, ResultForm, is_a_number, words_of
from encounters.display import wording
from encounters.now_list.results import box_name
from encounters.state.roster import Roster
from rules import attacks, health
from rules.attacks import Strike
from rules.combat.attack_rolls import Aimed, strike_of
from rules.dice import Stated, Typed, parse
from rules.refusal import Refusal
from rules.time import count

MISS = Stated(success=False)
MOST_LISTED = 3
NEEDS_THE_D20 = "A miss could hit a friend, so each shot needs its d20."
# What a number means: the mark that says so, and the button that does.
READINGS = {"damage": ("", "Damage"), "face": ("*", "d20"), "total": ("=", "d20 + bonus")}


@dataclass(frozen=True)
class Alike:
    """Attacks that differ only in who makes them."""

    aimed: Aimed
    strike: Strike
    # Where each comes among the line's attacks.
    places: list[int]


class AttackResults:
    def __init__(
        self, roster: Roster, aimed: Sequence[Aimed], *, for_players: bool, knows_the_odds: bool
    ) -> None:
        """Whoever doesn't know what a hit needs can't say that there was one."""
        self.roster, self.for_players, self.knows_the_odds = roster, for_players, knows_the_odds
        self.attacks = len(aimed)
        self.boxes = _sort_into_boxes(aimed, one_each=for_players)
        self.readings = list(READINGS) if knows_the_odds else ["face", "total"]
        self.may_state_a_miss = knows_the_odds or not any(each.friend for each in aimed)

    @property
    def form(self) -> ResultForm:
        miss = "Miss" if self.attacks == 1 else "All miss"
        return ResultForm(
            tuple(self._box(number, alike) for number, alike in enumerate(self.boxes)),
            self._help(),
            failure=miss if self.may_state_a_miss else "",
            readings=tuple((name, READINGS[name][1]) for name in self.readings),
        )

    def _box(self, number: int, alike: Alike) -> ResultBox:
        strike, many = alike.strike, len(alike.places)
        words = []
        if len({box.aimed.swing.name for box in self.boxes}) > 1:
            words.append(f"{alike.aimed.swing.name or 'attack'} at")
        if self.attacks > 1:
            words.append(self._name(alike.aimed.target.id))
        if many > 1:
            words.append(f"×{many}")
        label, name = " ".join(words), box_name(number)
        if not self.knows_the_odds:
            bonus = f"{strike.bonus:+} to hit" if strike.bonus else ""
            return ResultBox(name, label, bonus, placeholder="d20")
        placeholder = "damage" if strike.damage else "+ if it hits"
        return ResultBox(name, label, strike.written_damage, self._needs(alike), placeholder, many)

    def _needs(self, alike: Alike) -> str:
        said = [needs_to_hit([alike.aimed])] if len(self.boxes) > 1 else []
        friend = alike.aimed.friend
        if friend and (faces := attacks.stray_faces(alike.strike, self.roster.house)):
            is_secret = self.for_players and self.roster.everyone[friend.id].creature.is_monster
            when = "a miss may hit" if is_secret else f"a d20 of {wording.numbers(faces)} hits"
            said.append(f"{when} {self._name(friend.id)}")
        return "; ".join(said)

    def _name(self, pk: int) -> str:
        return wording.who(self.roster, [pk], for_players=self.for_players)

    def _help(self) -> str:
        if not self.knows_the_odds:
            return "Type your d20. If it hits, you are asked for the damage."
        damage = "Damage" if self.attacks == 1 else "Each hit's damage"
        dramatic = self.roster.house.naturals == "dramatic"
        if self.for_players:
            naturals = " For a 1 or a 20, give the d20." if dramatic else ""
            return f"{damage}, bonus included.{naturals}"
        row = ", like 4 2 6" if self.attacks > 1 else ""
        d20 = "Type a natural 20 or 1 as *20 or *1" if dramatic else "Type a d20 of 15 as *15"
        return f"{damage} with bonus{row}. {d20}."

    def read(self, data: QueryDict) -> list[Typed]:
        if box_name(len(self.boxes)) in data:
            raise Stale("These attacks have changed. Look at the line again.")
        reading = data.get("reading", "")
        mark = READINGS[reading if reading in self.readings else self.readings[0]][0]
        anyway = data.get("answer") == ANYWAY and not self.for_players
        results: list[Typed] = [MISS] * self.attacks
        for alike, (name, words) in zip(self.boxes, self._deal(data), strict=True):
            if len(words) < len(alike.places) and not self.may_state_a_miss:
                raise Refusal(NEEDS_THE_D20, name)
            for place, word in zip(alike.places, words, strict=False):
                marked = mark + word if word.isdecimal() and word != "0" else word
                results[place] = self._read_word(marked, alike.strike, name, anyway=anyway)
        return results

    def _deal(self, data: QueryDict) -> list[tuple[str, list[str]]]:
        """Each box's words, and where they were typed. A row runs on into empty boxes below."""
        dealt: list[tuple[str, list[str]]] = []
        left: list[str] = []
        name, room = "", 0
        for number, alike in enumerate(self.boxes):
            words = words_of(data.get(box_name(number), ""))
            if words and left:
                break
            if not left:
                name, left, room = box_name(number), words, 0
            room += len(alike.places)
            dealt.append((name, left[: len(alike.places)]))
            left = left[len(alike.places) :]
        if left:
            given = f"That is {room + len(left)} results for {count(room, 'attack')}."
            raise Refusal(f"{given} Give each just one: its damage, or else its d20.", name)
        return dealt

    def _read_word(self, word: str, strike: Strike, name: str, *, anyway: bool) -> Typed:
        if word == "0" or OUTCOMES.get(word) is False:
            if not self.may_state_a_miss:
                raise Refusal(NEEDS_THE_D20, name)
            return MISS
        if word[0] in "*=" and is_a_number(word[1:]):
            return (_face(int(word[1:]), strike.bonus if word[0] == "=" else 0, name),)
        if not (word in OUTCOMES or is_a_number(word)):
            advice = "Type 4 for damage, 0 for a miss, *15 for the d20 or =17 for its total."
            wanted = advice if self.knows_the_odds else "Type what the d20 shows."
            raise Refusal(f"“{word[:20]}” isn't a result. {wanted}", name)
        if not self.knows_the_odds:
            raise Refusal("Only the GM can say that it hits. Type what the d20 shows.", name)
        if word in OUTCOMES:
            return Stated(success=True)
        if int(word) > health.MOST:
            raise Refusal(f"No blow does more than {health.MOST} damage.", name)
        if not anyway and (why := _why_impossible(strike, int(word))):
            raise Refusal(why, name) if self.for_players else AskTheGM(why, name)
        return Stated(success=True, damage=int(word))


def needs_to_hit(aimed: Sequence[Aimed]) -> str:
    """Such as "needs 12", "needs 14/17" or "needs 9–17"."""
    faces = list(dict.fromkeys(attacks.needed(each.bonus, each.ac) for each in aimed))
    if len(faces) > MOST_LISTED:
        return f"needs {min(faces)}–{max(faces)}"
    return f"needs {'/'.join(map(str, faces))}" if faces else ""


def _sort_into_boxes(aimed: Sequence[Aimed], *, one_each: bool) -> list[Alike]:
    """By target. With `one_each`, no box needs a space, which a phone's keypad lacks."""
    boxes: dict[object, Alike] = {}
    for place, each in enumerate(aimed):
        likeness = (each.target.id, each.swing, each.bonus, each.friend and each.friend.id)
        key = place if one_each else likeness
        boxes.setdefault(key, Alike(each, strike_of(each), [])).places.append(place)
    targets = list(dict.fromkeys(each.target.id for each in aimed))
    return sorted(boxes.values(), key=lambda box: targets.index(box.aimed.target.id))


def _face(number: int, bonus: int, name: str) -> int:
    if not 1 <= number - bonus <= 20:
        dice = f"d20{bonus:+} comes to" if bonus else "A d20 shows"
        raise Refusal(f"{dice} {1 + bonus} to {20 + bonus}, not {number}.", name)
    return number - bonus


def _why_impossible(strike: Strike, damage: int) -> str:
    if not strike.damage:
        return "That attack does no damage. Type + for a hit."
    dice = parse(strike.damage)
    least = strike.damage_for(dice.minimum)
    most = health.MOST if dice.maximum is None else strike.damage_for(dice.maximum)
    if least <= damage <= most:
        return ""
    does = least if least == most else f"{least} to {most}"
    advice = f" For the d20, type *{damage}." if most < damage <= 20 else ""
    return f"{strike.written_damage} does {does} damage, not {damage}.{advice}"
