"""When the army sets out, and when it comes home."""

from actors.plugins.behaviour import Behaviour
from actors.plugins.strategy.draft import Draft
from actors.plugins.strategy.threats import beaten
from protocol.advice import Stance
from protocol.clock import loops

MAXED_OUT = 190
WORN_DOWN = 0.3  # An attack ends at this share of the army that began it.
REST_AFTER_ATTACK = loops(30)
# An attack that failed leaves its maker open for a while.
COUNTER_ARMY, COUNTER_ODDS = 24, 1.8


class ChooseStance(Behaviour[Draft]):
    _attacking = False
    _rested_at = 0
    _set_out_with = 0.0

    def act(self, draft: Draft) -> None:
        build, threats, now = draft.build, draft.threats, draft.snapshot.loop
        army, odds = threats.attackers, threats.odds
        maxed = draft.snapshot.supply_used >= MAXED_OUT
        finishing = beaten(draft.intel) and odds >= build.attack_odds and army > 0
        if self._attacking:
            failing = odds < build.retreat_odds or army < self._set_out_with * WORN_DOWN
            self._attacking = maxed or finishing or not failing
            self._rested_at = now + REST_AFTER_ATTACK
        elif now >= self._rested_at:
            ready = army >= build.attack_supply and odds >= build.attack_odds
            avenging = threats.repelled and army >= COUNTER_ARMY and odds >= COUNTER_ODDS
            self._attacking = maxed or finishing or ready or avenging
            self._set_out_with = army
        at_home = Stance.DEFEND if odds < build.retreat_odds else Stance.HOLD
        draft.stance = Stance.ATTACK if self._attacking else at_home
