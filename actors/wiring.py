"""Every actor of a war room, and how they are set up.

Actors find each other by the types of message that they hear:

    Snapshot > tick > Turn > plugins > TurnPlayed > tick > Intents, then Situation and Ruling
    Situation > moments > Moment > router > Question > advisor > Answered > tick
    advisor > Prompt > gateway > Completion > advisor
    Answered, Ruling, Situation > evaluators > Evidence > trust > Standings > router
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from actors.advisory.advisor import Advisor, address
from actors.advisory.prompt import AdviceReply
from actors.advisory.router import Router
from actors.config.advisors import AdvisorFile
from actors.config.models import Model
from actors.intel.moments import MomentDetector
from actors.llm.gateway import Gateway
from actors.plugins.plugin import PluginActor, PluginClass
from actors.runtime import Host
from actors.tick import BUDGET_S, Tick
from actors.trust.evaluators import LatencyEvaluator, OutcomeEvaluator, QualityEvaluator
from actors.trust.keeper import TrustKeeper
from protocol.tick import Stage


@dataclass(frozen=True, kw_only=True)
class Staff:
    """Who serves in a war room, and where what it learns is kept."""

    plugins: Mapping[Stage, PluginClass]
    advisors: tuple[AdvisorFile, ...] = ()
    model: Model | None = None
    ledger: Path | None = None
    world: str = "test"
    seed: int = 0
    tick_budget_s: float = BUDGET_S

    @property
    def reply_shapes(self) -> dict[str, type]:
        """The roles that ask a model, and what their replies must fit."""
        return {advisor.role.value: AdviceReply for advisor in self.advisors if self.model}


def wire(host: Host, staff: Staff) -> None:
    """Actors stop in the reverse of this order, so the ledger closes last."""
    if staff.advisors:
        host.spawn("trust", TrustKeeper, staff.ledger, staff.world)
        host.spawn("latency", LatencyEvaluator, staff.advisors)
        host.spawn("quality", QualityEvaluator, staff.advisors)
        host.spawn("outcome", OutcomeEvaluator)
        host.spawn("router", Router, staff.advisors, staff.model, seed=staff.seed)
    for advisor in staff.advisors:
        host.spawn(address(advisor.name), Advisor, advisor, staff.model)
    if staff.model and staff.reply_shapes:
        host.spawn("gateway", Gateway, staff.model, staff.reply_shapes)
    host.spawn("moments", MomentDetector)
    for stage, plugin in staff.plugins.items():
        host.spawn(stage.value, PluginActor, stage, plugin)
    host.spawn("tick", Tick, tuple(staff.plugins), staff.tick_budget_s)
