"""One game's caps, and the rest that a failing model is given. Commentary has its own of each."""

from collections import defaultdict
from dataclasses import dataclass
from math import inf

from actors.llm.meter import CallRefusal
from actors.llm.models import Model
from actors.llm.outcome import CallEnded
from protocol.llm import COMMENTARY, Fault, Prompt, Usage

FIRST_COOL_DOWN_S = 5
LONGEST_COOL_DOWN_S = 120
TIMEOUTS_BEFORE_COOL_DOWN = 3  # In a row: by then it is the provider, and not one slow prompt.


@dataclass
class CoolDown:
    until: float = -inf
    length_s: float = 0
    timeouts: int = 0

    def note(self, ended: CallEnded, now: float) -> None:
        self.timeouts = self.timeouts + 1 if ended.fault is Fault.TIMEOUT else 0
        if ended.is_outage or self.timeouts >= TIMEOUTS_BEFORE_COOL_DOWN:
            self.length_s = min(2 * self.length_s or FIRST_COOL_DOWN_S, LONGEST_COOL_DOWN_S)
            self.until = max(self.until, now + max(self.length_s, ended.retry_after_s))
        elif ended.fault is None:
            self.length_s = 0


class GameLimits:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._used = {False: Usage(), True: Usage()}  # By whether it was for commentary.
        self._cool_downs = defaultdict[tuple[str, bool], CoolDown](CoolDown)

    @property
    def usage(self) -> Usage:
        return sum(self._used.values(), Usage())

    def refusal(self, prompt: Prompt, now: float) -> CallRefusal | None:
        entry, commentary = self._model.entry, prompt.role == COMMENTARY
        whose = "commentary's" if commentary else "this game's"
        caps = entry.commentary_per_game if commentary else entry.per_game
        if self._used[commentary].calls >= caps.calls:
            return CallRefusal(f"{whose} cap of {caps.calls} calls is reached", Fault.CAP)
        if self._used[commentary].tokens >= caps.tokens:
            return CallRefusal(f"{whose} cap of {caps.tokens} tokens is reached", Fault.CAP)
        id = self._model.id_for(prompt.role)
        if now < max(self._cool_downs[id, False].until, self._cool_downs[id, commentary].until):
            return CallRefusal("it is being left to cool down", Fault.PROVIDER)
        return None

    def count(self, prompt: Prompt, usage: Usage) -> None:
        self._used[prompt.role == COMMENTARY] += usage

    def note(self, ended: CallEnded, now: float) -> None:
        role = ended.prompt.role
        self._cool_downs[self._model.id_for(role), role == COMMENTARY].note(ended, now)
