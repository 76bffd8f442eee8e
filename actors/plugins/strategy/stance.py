"""When the army sets out, and when it comes home."""

from actors.plugins.behaviour import Behaviour
from actors.plugins.inventory import MAXED_OUT
from actors.plugins.strategy.draft import Draft
from actors.plugins.strategy.threats import beaten
from protocol.advice import Stance
from protocol.clock import loops

WORN_DOWN = 0.3  # An attack ends at this share of the army that began it.
LARGE_TRADE = 400
CAUTION = 1.6  # After an attack that failed, the next waits for this much more army.
REST_AFTER_ATTACK = loops(30)
# An attack that failed leaves its maker open for a while.
COUNTER_ARMY, COUNTER_ODDS = 24, 1.8


class ChooseStance(Behaviour[Draft]):
    _attacking = False
    _rested_at = 0
    _set_out_with = 0.0
    _caution = 1.0

    def act(self, draft: Draft) -> None:
        build, threats, now = draft.build, draft.threats, draft.snapshot.loop
        army, odds = threats.attackers, threats.odds
        maxed = draft.snapshot.supply_used >= MAXED_OUT
        finishing = beaten(draft.intel) and odds >= build.attack_odds and army > 0
        if self._attacking:
            bleeding = threats.trade < -LARGE_TRADE and odds < build.attack_odds
            failing = odds < build.retreat_odds or army < self._set_out_with * WORN_DOWN or bleeding
            self._attacking = maxed or finishing or not failing
            self._caution *= 1 if self._attacking else CAUTION
            self._rested_at = now + REST_AFTER_ATTACK
        elif now >= self._rested_at:
            ready = army >= build.attack_supply * self._caution and odds >= build.attack_odds
            avenging = threats.trade > LARGE_TRADE and army >= COUNTER_ARMY and odds >= COUNTER_ODDS
            self._attacking = maxed or finishing or ready or avenging
            self._set_out_with = army
        at_home = Stance.DEFEND if odds < build.retreat_odds else Stance.HOLD
        draft.stance = Stance.ATTACK if self._attacking else at_home
