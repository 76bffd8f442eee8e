"""The meter that every model call of a command goes through: it counts, and keeps the budget."""

import threading
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from actors.llm.costs import dearest_usage
from actors.llm.models import Model
from actors.llm.outcome import CallEnded, Scope
from protocol.copying import shared
from protocol.errors import WarroomError
from protocol.llm import Fault, Prompt, Usage

ROUNDING_USD = 1e-12


class CallRefusal(NamedTuple):
    cause: str
    fault: Fault


def check_budget(model: Model, budget_usd: float | None) -> None:
    if budget_usd is None:
        return
    if not 0 <= budget_usd < inf:
        raise WarroomError(f"--budget-usd: {budget_usd} is not an amount of dollars")
    if model.unpriced:
        raise WarroomError(
            f"--budget-usd cannot be kept: give '{model.name}' its prices in models.yaml, both "
            f"input and output, for {', '.join(model.unpriced)}. A free model's are 0"
        )


def charge_for(deposit: Usage, ended: CallEnded | None) -> Usage:
    """What a call is charged. One that was cancelled, with no `ended`, may yet be billed."""
    known = ended.usage if ended and not ended.usage.unreported_tokens else deposit
    return replace(known, calls=1, failures=int(bool(ended and ended.fault)))


@shared
class Meter:
    """A call is charged at its dearest before it is made, and corrected once its cost is known.

    So `usage` is never less than what was spent, however the process ends. `record` is given it
    at each change. `wanted` is asked before each call. Games on several threads may share a meter.
    """

    def __init__(
        self,
        model: Model,
        budget_usd: float | None = None,
        *,
        record: Callable[[Usage], object] = lambda _: None,
        wanted: Callable[[], bool] | None = None,
    ) -> None:
        check_budget(model, budget_usd)
        self.model = model
        self.budget_usd = budget_usd
        self.ran_short = False  # Whether the budget has refused a call.
        self._record = record
        self._wanted = wanted
        self._lock = threading.RLock()
        self._settled = Usage()
        self._deposits: list[Usage] = []
        self._dearest_seen: dict[str, float] = {}  # By model id.
        self._refusals: dict[tuple[Scope, str], CallRefusal] = {}

    @property
    def usage(self) -> Usage:
        with self._lock:
            return sum(self._deposits, self._settled)

    def reserve(self, prompt: Prompt, shape: type, *, share: float = 1) -> Usage | CallRefusal:
        """The deposit to hand to `settle`, or why the call must not be made.

        The call may take the spending up to this `share` of the budget.
        """
        deposit = replace(dearest_usage(self.model, prompt, shape), calls=1)
        with self._lock:
            if self._wanted and not self._wanted():
                self.stop()
            for scope in Scope:
                if refusal := self._refusals.get(self._reach(scope, prompt)):
                    return refusal
            # A server may count more tokens than were sent, as when it adds a prompt of its own.
            seen = self._dearest_seen.get(self.model.id_for(prompt.role), 0)
            deposit = replace(deposit, cost_usd=max(deposit.cost_usd, seen))
            if refusal := self._over_budget(deposit.cost_usd, share):
                return refusal
            self._record(self.usage + deposit)
            self._deposits.append(deposit)
        return deposit

    def settle(self, deposit: Usage, ended: CallEnded | None) -> Usage:
        """Put a call's charge in the place of its deposit, and return it."""
        charge = charge_for(deposit, ended)
        with self._lock:
            self._deposits.remove(deposit)
            self._settled += charge
            if ended:
                self._learn_from(ended)
            self._record(self.usage)
        return charge

    def stop(self, cause: str = "the command was stopped") -> None:
        """Refuse every later call."""
        with self._lock:
            self._refusals.setdefault((Scope.ALL, ""), CallRefusal(cause, Fault.CAP))

    def _over_budget(self, cost: float, share: float) -> CallRefusal | None:
        budget = self.budget_usd
        if budget is None or self.usage.cost_usd + cost <= share * budget + ROUNDING_USD:
            return None
        if share < 1:
            return CallRefusal("the rest of the budget is kept for advice", Fault.CAP)
        self.ran_short = True
        cause = f"the budget of ${budget:g} cannot cover another call"
        if not self._deposits:  # Nothing will be given back.
            self.stop(cause)
        return CallRefusal(cause, Fault.CAP)

    def _learn_from(self, ended: CallEnded) -> None:
        id = self.model.id_for(ended.prompt.role)
        if not ended.usage.unreported_tokens:
            self._dearest_seen[id] = max(self._dearest_seen.get(id, 0), ended.usage.cost_usd)
        if ended.fault is Fault.ACCOUNT:
            reach = self._reach(ended.scope, ended.prompt)
            self._refusals.setdefault(reach, CallRefusal(ended.text, Fault.ACCOUNT))

    def _reach(self, scope: Scope, prompt: Prompt) -> tuple[Scope, str]:
        names = {Scope.ROLE: prompt.role, Scope.MODEL: self.model.id_for(prompt.role)}
        return scope, names.get(scope, "")
