"""The tokeniser for a list of attacks or of damage. It tells a count from a roll from a remark."""

import re
from dataclasses import dataclass, field

from rules.dice import BadDice, parse
from rules.monster_attacks import MEASURED, Attack, check_times

DIE = r"\d*d(?:\d++|%)"
FIGURE = rf"{DIE}|\d++(?:-\d++(?!d))?"
NO_DAMAGE = r"[cgspex]p|coins|hd|wil|times|targets|or (?:more|better|higher|less)"
# A duration, a distance, a chance or a loss of Strength is never damage, nor part of a sum.
MEASURE = (
    rf"(?:{DIE}[-+]\d+ (?=rounds|turns)|(?:{FIGURE})(?: ?[x×] ?[\d,]++)? ?)"
    rf"(?:(?<! )['\"]|%|{MEASURED}|-?in[- ]\d+"
    rf"|on (?:an? )?{DIE}|(?:{NO_DAMAGE})\b)"
    r"|\d-\d/6\b|\d+(?:st|nd|rd|th)\b|\d+ ?[x×]?/day"
    r"|\bon (?:an? |natural |nat |roll of )*\d++(?!d)(?:(?:-| or |/)\d+)?\+?(?: in \d+| on 1?d\d+)?"
)
POINTS = r"(?: ?(?:hp|hit points?|points?|pts?)\b)?(?:(?: of)? (?:damage|dmg)\b)?"
EVERY = r"(?:/| per | a | each )(?:round|rnd|rd|r|turn|hour)\b"
NO_TERM = rf"{MEASURE}|(?:{FIGURE}){POINTS}{EVERY}|\d+ (?:(?:\w+ ){{0,3}}(?:loss|drain)|to hit|×)"
ROLL = (
    rf"(?:{DIE}|\d++-\d++(?!d)|\d++(?= ?(?:hp|hit point|point|pt|damage|dmg)))"
    rf"(?:[-+]\d++(?=\s(?:str|dex))| ?(?:[-+]|plus) ?(?!{NO_TERM})(?:{FIGURE})(?!\w))*"
    r"(?: ?[x×] ?10+\b|(?<!/\dd\d)/[24](?![\w/-]))?"
)
TOKEN = re.compile(
    r"(?P<aside>\((?:[^()]|\([^()]*\))*\))"
    rf"|(?P<measure>{MEASURE})"
    r"|(?P<times>\d+(?:(?: or | to |-)\d+(?= ?[x×] ?[a-z]{3}))?) ?(?:[×*@]|x(?![a-z]))"
    r"(?= ?\(?(?:[^\W\d]|\d+[-d]\d))"
    rf"|(?P<roll>{ROLL})(?![^\Wxhp]){POINTS}(?P<every>{EVERY})?"
    r"|[x×] ?(?P<times_after>\d++)(?![-d]\d)"
    r"|(?P<weapon>(?:by|as|per) weapons?(?: type)?)\b"
    rf"|(?P<bonus>[-+] ?(?!{NO_TERM}(?<!to hit))\d++(?![-d]\d))"
    r"(?P<to_hit> (?:to.hit|attack bonus))?"
    r"|(?P<number>\d+(?:(?: or | to )\d++(?![-d]\d| ?[x×]))?)(?![^\W\d]\d|d\b|\d|[.,]\d)"
    r"|(?P<either>or\b)|(?P<joint>[,;&/]|and\b)|(?P<plus>\+|plus\b)|(?P<colon>:)"
    r"|(?P<word>[\w'][\w'*-]*(?:\.\d+)?)",
    re.I,
)
NATURAL = re.compile(
    r"claw|bite|talon|beak|ho[or][fvn]|kick|butt|gore|tusk|sting|tail|fist|slam|tentacle|touch"
    r"|strike|trample|peck|pinc[eh]|punch|fang|paw|antler|stomp|mandible|wing|hook|trunk|\bram",
    re.I,
)
ARMS = re.compile(
    r"weapon|sword|axe|spear|bow\b|dagger|club|mace|sling|javelin|staff|hammer|lance|dart|flail"
    r"|whip|knife|scimitar|pike|pole.?arm|halberd|trident|rock",
    re.I,
)
BLOWS = re.compile(f"{NATURAL.pattern}|{ARMS.pattern}", re.I)
POWERS = re.compile(
    r"gaze|breath|spell|magic|special|web|song|charm|howl|wail|shriek|spore|slow|paraly|petrif"
    r"|poison|drain|fear|sleep|stun|curse|confus|possess|swallow",
    re.I,
)
# What follows one of these is said of the attack, and isn't its name.
REMARK = re.compile(r"(?:for|on|if|when|vs|against|due|may|can|which|that|but|then|saves?)$", re.I)
NEXT_ATTACK = re.compile(rf" ?(?:\d+ ?[x×]? ?)?((?:[^\W\d]+ ?){{1,3}}+)\(?(?!{MEASURE}){DIE}", re.I)
ROLL_AND_NAME = re.compile(rf" ?{DIE}\S* (\w+)")


@dataclass
class Phrase:
    """One attack, or one item of damage. Each token of it lies in exactly one of these."""

    joint: str = ""  # What parts it from the one before: "or", "/" or a comma.
    times: str = ""
    name: str = ""
    damage: str = ""
    bonus: int | None = None
    notes: list[str] = field(default_factory=list)
    by_weapon: bool = False
    is_guess: bool = False
    problem: str = ""
    text: str = ""  # As printed.

    @property
    def varies(self) -> bool:
        """As "2 or 4 blows" does. The first is taken."""
        return bool(re.search(r"\D", self.times))

    @property
    def attack(self) -> Attack:
        times, *most = re.findall(r"\d+", self.times) or ["1"]
        notes = [*self.notes, *(f"up to {each} times" for each in most)]
        # A note that opened with its roll would be taken for more damage.
        notes = [re.sub(rf"^({DIE}\S*) ((?:for|on|if|when|vs) .*)", r"\2: \1", n) for n in notes]
        note = " + ".join(filter(None, (note.strip() for note in notes)))
        return Attack(self.name.lower(), self.damage, check_times(int(times)), note)


def read_phrases(text: str, *, counts: bool, has_damage: bool = True) -> list[Phrase]:
    """With `counts`, a leading number is how many. A bare one is damage only if it `has_damage`."""
    reader = _Reader(counts, has_damage)
    text = re.sub(r"(?i)\b[wk](?=\d)", "d", text)  # The German W6 and the Polish k6.
    text = re.sub(r"(?<=[a-z]{3})(?=\d+d\d)", " ", text)  # A PDF's "2d6 bite1d8 tail".
    for token in TOKEN.finditer(text):
        reader.take(token)
    return [phrase for phrase in reader.phrases if phrase.text]


def _is_before_a_blow(token: re.Match[str]) -> bool:
    """After a colon, any name with a count or a roll is one."""
    rest = token.string[token.end() :][:60]
    blow = NEXT_ATTACK.match(rest) or ROLL_AND_NAME.match(rest)
    if token["colon"]:
        return bool(NEXT_ATTACK.match(rest) or re.match(r" ?\d+ ?[x×]? ?[a-z]{3}", rest))
    return bool(blow and BLOWS.search(blow[1]))


class _Reader:
    def __init__(self, counts: bool, has_damage: bool) -> None:
        self.counts, self.has_damage = counts, has_damage
        self.phrases: list[Phrase] = []
        self.start(",")

    def start(self, joint: str) -> None:
        self.now = Phrase(joint)
        self.phrases.append(self.now)
        self.noting = False  # Whether words go to the last note, and not to the name.

    def take(self, token: re.Match[str]) -> None:
        now, text = self.now, token[0]
        if token["joint"] or (token["either"] and not self._remark_goes_on(token)):
            self.start("or" if token["either"] else text)
        elif token["plus"] and now.damage and now.name and _is_before_a_blow(token):
            self.start(",")
        else:
            if self._opens_another(token):
                self.start(",")
            self._place(token)
            self.now.text = f"{self.now.text} {text}".strip()

    def _place(self, token: re.Match[str]) -> None:
        now, text = self.now, token[0]
        if token["aside"]:
            self._aside(text[1:-1])
        elif token["roll"]:
            self._roll(token)
        elif token["times"] or (token["colon"] and not now.damage and _is_before_a_blow(token)):
            self._name_is_a_note()  # "left head: 2 × bite"
            now.times, self.noting = token["times"] or "", False
        elif token["times_after"] and not now.times:
            now.times = token["times_after"]
        elif token["plus"] or token["colon"]:
            self._note("", opens=True)
        elif token["bonus"]:
            self._bonus(token)
        elif token["number"]:
            self._number(text)
        elif token["measure"]:
            if not self.counts and not now.damage and not self.noting:
                self._name_is_a_note()  # "stunned 1d4 rounds"
            self._note(text)
        else:
            now.by_weapon |= bool(token["weapon"]) and not now.text
            self._word("weapon" if token["weapon"] else text)

    def _remark_goes_on(self, either: re.Match[str]) -> bool:
        """As after "save or die", or "holds on until it is dead or fed"."""
        rest = either.string[either.end() :]
        is_wordy = self.noting and self.now.notes[-1].count(" ") > 1
        offers_more = re.search(r"\d", rest) or BLOWS.search(rest) or POWERS.search(rest)
        return bool(re.search(r"(?i)\bsav", self.now.text) or (is_wordy and not offers_more))

    def _opens_another(self, token: re.Match[str]) -> bool:
        """Whether a comma was lost before this."""
        now = self.now
        if now.damage and self.noting and not now.name:  # "1d8 + poison bite 1d4 tail"
            return bool(token["roll"] and BLOWS.fullmatch(now.text.split()[-1]))
        if not now.damage or self.noting or not (token["times"] or now.name):
            return False
        if token["roll"] or token["times"] or token["weapon"]:
            return True
        ahead = NEXT_ATTACK.match(token.string, token.start())
        name_first = now.text.lower().find(now.name.lower()) < 5 and not now.text.endswith(now.name)
        return bool(ahead and name_first and not any(map(REMARK.match, ahead[1].split())))

    def _note(self, text: str, *, opens: bool = False) -> None:
        if opens or not self.noting:
            self.now.notes.append("")
        self.now.notes[-1] = f"{self.now.notes[-1]} {text}".strip()
        self.noting = True

    def _name_is_a_note(self) -> None:
        if self.now.name:
            self._note(self.now.name)
            self.now.name = ""

    def _word(self, word: str) -> None:
        now = self.now
        if word.lower() == "each" or (word.lower() in ("per", "at", "with") and not now.name):
            return
        is_named = (
            now.damage and now.name and not now.text.rstrip("*'").endswith(now.name.split()[-1])
        )
        if is_odd := any(map(str.isdigit, word)):
            self._dice(word)
            now.is_guess = True
        if self.noting or is_named or is_odd or REMARK.match(word):
            self._note(word)
        else:
            now.name = " ".join([now.name, word.strip("*'")]).strip()

    def _number(self, number: str) -> None:
        now = self.now
        if self.counts and not (now.times or now.name or now.damage or self.noting):
            now.times = number
        elif self.noting or now.damage or not self.has_damage:
            now.is_guess |= self.counts or not self.noting
            self._note(number)
        else:
            first, *others = number.split(" ", 1)
            now.damage = self._dice(first).lstrip("0")
            now.notes += [number] if others else []  # "2 or 4 hp"
            now.is_guess |= self.counts or bool(others)

    def _roll(self, token: re.Match[str]) -> None:
        now, roll, every = self.now, self._dice(token["roll"]), token["every"] or ""
        if not roll or now.damage or (self.noting and now.name and not self.has_damage):
            is_conditional = self.noting and REMARK.match(now.notes[-1].partition(" ")[0])
            now.is_guess |= not (every or is_conditional)
            self._note((roll or token["roll"]) + every)
            return
        # "1d6 + 2 fatigue" and "stun 1d4" may not be damage.
        more = re.match(r" (?!or\b|and\b)([a-z]+)", token.string[token.end() :], re.I)
        if more and re.search(r" \d+$", token["roll"]):
            now.is_guess |= not (BLOWS.search(more[1]) or REMARK.match(more[1]))
        now.is_guess |= not re.fullmatch(r"\d+|.*d(?:[2-8]|10|12|20|100)(?!\d).*", roll)  # As 5-21.
        now.is_guess |= bool(re.search(r"(?i)stun|paraly|sleep|blind", now.text))
        now.damage, self.noting = roll, False
        now.notes += [every.replace("/", "per ").strip()] if every else []

    def _dice(self, text: str) -> str:
        try:
            return str(parse(text.lower().replace("plus", "+")))
        except BadDice as problem:
            self.now.problem, self.now.is_guess = str(problem), True
            return ""

    def _bonus(self, token: re.Match[str]) -> None:
        now, bonus = self.now, token["bonus"].replace(" ", "")
        if self.noting:
            self._note(token[0])
        elif now.name and not token["to_hit"] and not NATURAL.search(now.name):
            now.name += f" {bonus}"  # A magic weapon's.
        else:
            now.bonus = int(bonus)

    def _aside(self, text: str) -> None:
        now = self.now
        has_damage = self.has_damage and not self.noting
        parts = read_phrases(text, counts=False, has_damage=has_damage)
        rolls = [part for part in parts if part.damage]
        if now.damage.isdecimal() and rolls and not now.times:  # "claws 2 (1d4)"
            now.times, now.damage = now.damage, ""
        if not has_damage and all(part.damage.isdecimal() for part in rolls):
            rolls = []
        if re.fullmatch(r"[-+] ?\d+", text) and ARMS.search(now.name):
            now.name += f" {text.replace(' ', '')}"
        elif rolls and not now.damage:
            now.damage = rolls[0].damage
            for part in parts:
                self._absorb(part)
        elif len(parts) == 1 and not rolls and not parts[0].notes:
            self._absorb(parts[0])
        else:
            now.is_guess |= any(not part.notes for part in rolls) or any(p.problem for p in parts)
            now.notes.append(text)
        self.noting = False

    def _absorb(self, part: Phrase) -> None:
        """Take in one part of the brackets of "bite (+2, 1d6 + poison)"."""
        now = self.now
        now.times, now.problem = now.times or part.times, now.problem or part.problem
        now.bonus = now.bonus if part.bonus is None else part.bonus
        now.is_guess |= part.is_guess or (part.damage not in ("", now.damage) and not part.notes)
        if part.damage not in ("", now.damage):
            now.notes.append(part.text)
        elif not (part.joint == "or" and part.name.startswith("weapon")):
            now.notes += [part.name, *part.notes] if now.name else part.notes
            now.name = now.name or part.name
