"""The tick: each plugin in turn under its own deadline, then intents, then the second signal."""

from collections.abc import Sequence

from msgspec.structs import replace

from actors.runtime import Context, Timer
from actors.tick.backoff import Backoff
from protocol.advice import STALE_AFTER_LOOPS, Advice, HostRuled, Ruling, Status
from protocol.cases import StrategyChosen
from protocol.consultation import Answered
from protocol.game import GameEnded
from protocol.intel import Intel
from protocol.message import ActorFailed, GameMessage, Notice
from protocol.plan import Plan
from protocol.playbook import OpponentRead
from protocol.snapshot import Snapshot
from protocol.strategy import StrategyFile
from protocol.tick import Command, Intents, Orders, Situation, Stage, Turn, TurnPlayed

BUDGET_S = 0.5


class DeadlinePassed(GameMessage, frozen=True):
    stage: Stage
    loop: int


class Tick:
    """Idle, or waiting for one stage. Each plugin's actor has the name of its stage."""

    def __init__(self, stages: Sequence[Stage] = tuple(Stage), budget_s: float = BUDGET_S) -> None:
        self._stages = list(stages)
        self._share_s = budget_s / (len(stages) + 1)  # One share is spare, for the messages.
        self._due = 0.0  # When the last stage's share of this tick runs out.
        self._snapshot: Snapshot | None = None
        self._next_snapshot: Snapshot | None = None
        self._to_play: list[Stage] = []
        self._timer: Timer | None = None
        self._busy: dict[Stage, Snapshot] = {}  # What each plugin is working on.
        self._missed: dict[Stage, Snapshot] = {}  # Its deaths and refusals go with the next turn.
        self._reported_late: set[Stage] = set()
        self._intel = Intel()
        self._plan = Plan()
        self._strategy: StrategyFile | None = None
        self._claimed: dict[Stage, tuple[int, ...]] = {}
        self._commands: list[Command] = []
        self._advice: dict[str, Advice] = {}
        self._rulings: list[Ruling] = []
        self._backoff = Backoff()
        self._reported_refused: set[str] = set()

    def receive(
        self,
        message: Snapshot
        | TurnPlayed
        | DeadlinePassed
        | Answered
        | Advice
        | HostRuled
        | OpponentRead
        | StrategyChosen
        | ActorFailed
        | GameEnded,
        ctx: Context,
    ) -> None:
        match message:
            case TurnPlayed():  # The commonest first, and unpacked by hand, which is quicker.
                stage, loop = message.stage, message.loop
                self._busy.pop(stage, None)
                self._keep(stage, message.output, in_time=self._awaits(stage, loop))
                self._move_past(stage, loop, ctx)
            case Snapshot():
                self._note_refusals(message, ctx)
                self._next_snapshot = _after(self._next_snapshot, message)
                self._begin(ctx)
            case DeadlinePassed(stage=stage, loop=loop):
                self._report_late(stage, loop, ctx)
                self._move_past(stage, loop, ctx)
            case ActorFailed(actor=name) if name in self._stages:
                self._do_without(Stage(name), ctx, for_good=message.quarantined)
            case Answered(advice=Advice() as advice) | (Advice() as advice):
                self._advice[advice.id] = advice
            case HostRuled(ruling=ruling) if self._advice.pop(ruling.advice.id, None):
                ctx.send(ruling)
            case OpponentRead(read=read):
                self._intel = replace(self._intel, read=read)
            case StrategyChosen():
                self._strategy = message.strategy
            case GameEnded(loop=loop):
                self._drop_advice(loop + 1, loop, "the game ended first")
                self._announce_rulings(ctx)

    def _begin(self, ctx: Context) -> None:
        if self._snapshot is None and self._next_snapshot is not None:
            self._snapshot, self._next_snapshot = self._next_snapshot, None
            self._to_play = list(self._stages)
            self._due = ctx.now() + self._share_s * len(self._stages)
            self._hand_on(self._snapshot, ctx)

    def _hand_on(self, snapshot: Snapshot, ctx: Context) -> None:
        for stage in self._busy:
            if stage in self._to_play:
                self._to_play.remove(stage)
                self._missed[stage] = _after(self._missed.get(stage), snapshot)
        if not self._to_play:
            self._finish(snapshot, ctx)
            return
        stage, game = self._to_play[0], snapshot.game
        claimed: tuple[int, ...] = ()
        for by, tags in self._claimed.items():
            if by != stage:
                claimed += tuple(tags)
        advice = tuple(self._advice.values())
        self._busy[stage] = seen = _after(self._missed.pop(stage, None), snapshot)
        # A stage has its own share, and whatever the earlier ones left of theirs.
        left = self._due - ctx.now() - self._share_s * (len(self._to_play) - 1)
        limit = max(self._share_s, left)
        self._timer = ctx.later(limit, DeadlinePassed(stage, snapshot.loop, game=game))
        turn = Turn(seen, self._intel, self._plan, advice, claimed, self._strategy, game=game)
        ctx.send(turn, to=stage)

    def _awaits(self, stage: Stage, loop: int) -> bool:
        in_tick = self._snapshot is not None and self._snapshot.loop == loop
        return in_tick and self._to_play[0] is stage

    def _move_past(self, stage: Stage, loop: int, ctx: Context) -> None:
        if self._snapshot and self._timer and self._awaits(stage, loop):
            self._timer.cancel()
            del self._to_play[0]
            self._hand_on(self._snapshot, ctx)

    def _do_without(self, stage: Stage, ctx: Context, *, for_good: bool) -> None:
        if unplayed := self._busy.pop(stage, None):
            since = self._missed.get(stage)
            self._missed[stage] = since.replacing(unplayed) if since else unplayed
        if for_good:
            self._stages.remove(stage)
            self._claimed.pop(stage, None)
            self._to_play[1:] = [each for each in self._to_play[1:] if each is not stage]
        if self._snapshot:
            self._move_past(stage, self._snapshot.loop, ctx)

    def _keep(self, stage: Stage, output: Intel | Plan | Orders, *, in_time: bool) -> None:
        match output:
            case Intel():
                self._intel = replace(output, read=self._intel.read)
            case Plan():
                self._plan = output
                self._rulings += [r for r in output.rulings if self._advice.pop(r.advice.id, None)]
            case Orders():
                self._claimed[stage] = output.claimed
                if in_time:  # Knowledge keeps, but orders are only for the loop that they saw.
                    self._commands += output.commands

    def _report_late(self, stage: Stage, loop: int, ctx: Context) -> None:
        if self._awaits(stage, loop) and stage not in self._reported_late:
            self._reported_late.add(stage)
            limit = f"{self._share_s * 1000:.0f} ms"
            ctx.send(Notice(f"The {stage} plugin took over {limit}; the tick went on without it."))

    def _note_refusals(self, snapshot: Snapshot, ctx: Context) -> None:
        for each in snapshot.refused:
            order = (each.unit, each.ability, each.target)
            self._backoff.refused(order, snapshot.loop)
            paused = not self._backoff.allows(order, snapshot.loop)
            if paused and each.ability not in self._reported_refused:
                self._reported_refused.add(each.ability)
                refusal = f"The game keeps refusing {each.ability} ({each.reason})"
                ctx.send(Notice(f"{refusal}, so it is tried less often."))

    def _finish(self, snapshot: Snapshot, ctx: Context) -> None:
        commands = self._commands
        if paused := self._backoff.paused(snapshot.loop):
            commands = [c for c in commands if (c.unit, c.ability, c.target) not in paused]
        ctx.send(Intents(snapshot.loop, tuple(commands), game=snapshot.game))
        self._snapshot, self._commands = None, []
        ctx.send(Situation(snapshot, self._intel, self._plan, game=snapshot.game))
        self._drop_advice(
            snapshot.loop - STALE_AFTER_LOOPS, snapshot.loop, "nothing read it in time"
        )
        self._announce_rulings(ctx)
        self._begin(ctx)

    def _drop_advice(self, asked_before: int, loop: int, reason: str) -> None:
        for advice in [each for each in self._advice.values() if each.asked_loop < asked_before]:
            del self._advice[advice.id]
            self._rulings.append(Ruling(advice, Status.STALE, loop, reason, game=advice.game))

    def _announce_rulings(self, ctx: Context) -> None:
        for ruling in self._rulings:
            ctx.send(replace(ruling, blameless=True) if ruling.advice.is_withheld else ruling)
        self._rulings = []


def _after(unread: Snapshot | None, snapshot: Snapshot) -> Snapshot:
    return snapshot.replacing(unread) if unread else snapshot
