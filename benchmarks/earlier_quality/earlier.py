"""For `drills.py`: the gains that release 0.1.0's lead shows, sampled beside today's."""

from actors.runtime import Context
from protocol.advice import Ruling, Status
from protocol.clock import seconds
from protocol.tick import Situation
from protocol.trust import BaselineSample

SHORT, LONG, LONG_IN_A_CRISIS = 200, 1280, 672


def lead(state):
    spent = state.score.collected - (state.minerals + state.gas) / 2
    return spent + 200 * state.workers + state.score.killed - state.score.lost


class EarlierQuality:
    def __init__(self):
        self.latest, self.windows = None, {}

    def receive(self, message: Situation | Ruling, ctx: Context) -> None:
        if isinstance(message, Ruling):
            if message.status is Status.APPLIED and self.latest:
                long = LONG_IN_A_CRISIS if message.advice.role == "crisis" else LONG
                self.windows = {"short": (self.latest, SHORT), "long": (self.latest, long)}
            return
        self.latest = now = message.snapshot
        for name, (then, length) in list(self.windows.items()):
            if (elapsed := now.loop - then.loop) >= length:
                del self.windows[name]
                mined = (then.score.mineral_income + then.score.gas_income) * seconds(elapsed) / 60
                gain = lead(now) - lead(then) - mined
                ctx.send(BaselineSample(f"earlier/{name}", gain, game=now.game))


def install(setup):
    setup.actor("earlier quality", EarlierQuality)
