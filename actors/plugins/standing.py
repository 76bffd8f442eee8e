"""Which advice stands, for a strategy of any race: rule on it, then read one merged directive."""

from typing import Any, NamedTuple

from actors.plugins.feasibility import feasible_part
from protocol.advice import STALE_AFTER_LOOPS, Advice, Directive, Ruling, Status
from protocol.catalogue import Category, staple
from protocol.clock import seconds
from protocol.game import GameStarted
from protocol.snapshot import Snapshot
from protocol.tick import Turn
from protocol.wording import describe_left_out


class StandingField(NamedTuple):
    """What one role wants of one field of a directive."""

    value: Any
    until: int
    total: int  # For `build` and `expand`: what "one more" came to when it was applied.


class StandingAdvice:
    """Call `rule` once a turn. The other members then describe the advice in force.

    Each field stands until its time is up, its advisor gives that field again, or a rival in its
    role asks for anything. To carry on changes nothing, since a plan that is half built is waste.
    """

    def __init__(self, start: GameStarted) -> None:
        self._start = start
        self._roles = {role.name: role for role in start.roles}
        self._townhall = staple(start.race, Category.TOWNHALL).name
        self._fields: dict[tuple[str, str], StandingField] = {}
        self._latest: dict[str, Advice] = {}  # By role.

    def rule(self, turn: Turn) -> tuple[Ruling, ...]:
        """One ruling for each piece of advice in the turn, in the same order.

        The advice in an `APPLIED` ruling holds only what can be carried out.
        """
        now = turn.snapshot.loop
        self._fields = {key: each for key, each in self._fields.items() if now < each.until}
        newest_first = sorted(enumerate(turn.advice), key=lambda pair: pair[1].asked_loop)[::-1]
        settled: set[str] = set()
        rulings = {}
        for position, advice in newest_first:
            rulings[position] = ruling = self._judge(advice, turn, overtaken=advice.role in settled)
            if ruling.status is Status.APPLIED and advice.directive != Directive():
                settled.add(advice.role)
                self._apply(ruling.advice, turn.snapshot)
        return tuple(rulings[position] for position in sorted(rulings))

    @property
    def directive(self) -> Directive:
        """Field by field, what the weightiest role that has an opinion wants."""
        wanted = {name: each.value for name, each in self._in_force().items()}
        built_in = {
            name: wanted.pop(name) for name in Directive.__struct_fields__ if name in wanted
        }
        return Directive(**built_in, extra=wanted)

    @property
    def structures(self) -> int:
        """How many of `directive.build` there should be."""
        return build.total if (build := self._in_force().get("build")) else 0

    @property
    def townhalls(self) -> int:
        """How many town halls there should be, when `directive.expand` is NOW."""
        return expand.total if (expand := self._in_force().get("expand")) else 0

    def _in_force(self) -> dict[str, StandingField]:
        return {
            name: each
            for role in reversed(self._roles)
            for (given_by, name), each in self._fields.items()
            if given_by == role
        }

    def _judge(self, advice: Advice, turn: Turn, *, overtaken: bool) -> Ruling:
        def ruling(ruled: Advice, status: Status, reason: str) -> Ruling:
            return Ruling(ruled, status, turn.snapshot.loop, reason, game=advice.game)

        age = turn.snapshot.loop - advice.asked_loop
        if age > STALE_AFTER_LOOPS:
            return ruling(advice, Status.STALE, f"the question is {seconds(age):.0f} s old")
        part = feasible_part(advice, self._start, turn)
        if part.left_out and part.directive == Directive():
            return ruling(advice, Status.REJECTED, "; ".join(each.why for each in part.left_out))
        if overtaken or self._latest.get(advice.role, advice).asked_loop > advice.asked_loop:
            return ruling(advice, Status.SUPERSEDED, f"there is newer {advice.role} advice")
        return ruling(part, Status.APPLIED, describe_left_out(part.left_out))

    def _apply(self, advice: Advice, snapshot: Snapshot) -> None:
        if self._latest.get(advice.role, advice).advisor != advice.advisor:
            self._fields = {k: each for k, each in self._fields.items() if k[0] != advice.role}
        self._latest[advice.role] = advice
        until, started = snapshot.loop + self._roles[advice.role].lifetime_loops, snapshot.started()
        for name, value in (advice.directive.asked() | advice.directive.extra).items():
            if name != "extra":
                total = started[self._townhall if name == "expand" else str(value)] + 1
                self._fields[advice.role, name] = StandingField(value, until, total)
