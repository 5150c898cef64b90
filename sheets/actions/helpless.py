"""What one who is down or out cold may not do. A player is refused, and the GM is asked."""

from campaigns.act import Act
from campaigns.actions import gm_override
from rules.conditions import UNCONSCIOUS
from rules.refusal import Refusal
from rules.time import duration
from sheets.models import Effect
from sheets.stats import Stats


def allow_action(act: Act, who: Stats, *, anyway: bool) -> None:
    def check() -> None:
        if who.plight:
            raise Refusal(f"{who.creature} is {who.plight}, and can't act.")

    if ruling := gm_override.allow(act, check, anyway=anyway):
        act.say(
            who.creature.named, f" acts while {who.plight}.", ruling, secret=who.creature.secret
        )


def check_may_end(act: Act, effect: Effect) -> None:
    """A crash or a choke lasts its time, and a player gets out of a hold only by a contest."""
    creature = effect.creature
    if effect.held_by and not act.me.is_gm:
        raise Refusal(f"{creature} is held, and has to break free. That is on the Fight tab.")
    if effect.name == UNCONSCIOUS and effect.ends_at and not creature.is_monster:
        left = duration(max(1, effect.ends_at - act.campaign.clock))
        advice = "" if act.me.is_gm else " Only the GM can cut that short."
        raise Refusal(f"{creature} is unconscious for another {left}.{advice}")
