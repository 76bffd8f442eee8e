"""The memory actor: it chooses the opening, may pivot once, and files the game as a case."""

from collections.abc import Sequence
from random import Random
from typing import Self

from actors.runtime import Context
from actors.strategy_memory.recall import (
    Estimate,
    Precedent,
    answers,
    estimate,
    identity,
    openings,
    value_of,
)
from actors.trust.strategies import strategy_record, strategy_subject
from protocol.cases import Case, Cases, StrategyChosen
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.game import GameEnded, GameStarted, Result
from protocol.message import Notice
from protocol.playbook import OpponentRead, Read
from protocol.strategy import DEFAULT_STRATEGIES, StrategyFile
from protocol.tick import Situation
from protocol.trust import Standings, Subject, Tally

UNTRIED, UNTRIED_WEIGHT = 0.65, 6  # Hopeful, so that a middling strategy gives way to a new one.
CURIOSITY = 0.15  # In standard errors. Hope does the exploring; this parts near ties.
PIVOT_UNTIL = loops(6 * 60)  # By then too much is built to change course.
PIVOT_GAMES = 3
PIVOT_GAIN = 0.15  # A pivot wastes some of what is built.


class StrategyMemory:
    def __init__(
        self, strategies: Sequence[StrategyFile], opponent: str = "", *, seed: int = 0
    ) -> None:
        self._strategies = {identity(each): each for each in strategies}
        self._opponent = opponent
        self._random = Random(f"memory {seed}")
        self._race = Race.UNKNOWN
        self._trust: dict[Subject, Tally] = {}
        self._cases: Sequence[Case] = ()
        self._reads: dict[str, Read] = {}
        self._chosen: list[Subject] = []
        self._in_play = ""

    def receive(
        self,
        message: GameStarted | Standings | Cases | Situation | OpponentRead | GameEnded,
        ctx: Context,
    ) -> None:
        match message:
            case GameStarted():
                self._keep_to(message.race, ctx)
                self._race = message.enemy_race if self._race is Race.UNKNOWN else self._race
            case Standings() if not self._chosen:
                self._trust = {each.subject: strategy_record(each) for each in message.standings}
            case Cases() if self._strategies and not self._chosen:
                self._cases = message.cases
                self._choose(*self._opening(), 0, message.game, ctx)
            case Situation():
                self._in_play = message.plan.strategy
                if message.intel.enemy_race is not Race.UNKNOWN:
                    self._race = message.intel.enemy_race
            case OpponentRead(read=read) if read.confident and message.loop <= PIVOT_UNTIL:
                self._reads[read.archetype] = read
                if len(self._chosen) == 1 and (pivot := self._pivot(read)):
                    self._choose(*pivot, message.loop, message.game, ctx)
            case GameEnded() if message.result is not Result.UNKNOWN:
                self._file(message, ctx)

    def take_over(self, old: Self) -> None:
        self._trust, self._cases, self._race = old._trust, old._cases, old._race
        self._reads, self._chosen, self._in_play = old._reads, old._chosen, old._in_play

    def _keep_to(self, race: Race, ctx: Context) -> None:
        self._strategies = {key: s for key, s in self._strategies.items() if s.race is race}
        if not self._strategies:
            ctx.send(Notice(f"No strategy on offer is for {race}, so the bot plays its default."))

    def _opening(self) -> tuple[Subject, str]:
        usual = DEFAULT_STRATEGIES.values()
        first, *others = sorted(self._strategies, key=lambda each: each.name not in usual)
        if not others:
            return first, "the only strategy on offer"
        known = self._estimates(openings(self._cases, self._opponent, self._race))
        if not any(each.games for each in known.values()):
            return first, "no game is remembered yet"
        drawn = {s: self._random.gauss(e.value, CURIOSITY * e.doubt) for s, e in known.items()}
        chosen = max(drawn, key=drawn.__getitem__)
        value, games = known[chosen]
        if not games:
            return chosen, "worth a try, as no game with it is remembered"
        best = value >= max(each.value for each in known.values())
        verdict = "the most promising" if best else "worth a try"
        return chosen, f"{verdict}, at {value:.2f} from {games:.1f} games like this one"

    def _pivot(self, read: Read) -> tuple[Subject, str] | None:
        known = self._estimates(answers(self._cases, self._race, read))
        proven = {subject: each for subject, each in known.items() if each.games >= PIVOT_GAMES}
        if not proven:
            return None
        best, ours = max(proven, key=proven.__getitem__), self._chosen[0]
        if known[best].value - known[ours].value < PIVOT_GAIN:
            return None
        return best, (
            f"against {read.title} it scores {known[best].value:.2f}, "
            f"and {ours.name} {known[ours].value:.2f}"
        )

    def _estimates(self, precedents: Sequence[Precedent]) -> dict[Subject, Estimate]:
        return {each: estimate(each, precedents, self._prior(each)) for each in self._strategies}

    def _prior(self, strategy: Subject) -> float:
        """Its trust, from milestones and results against every opponent."""
        record = self._trust.get(strategy_subject(strategy.name), Tally())
        return record.mean(UNTRIED, UNTRIED_WEIGHT)

    def _choose(self, strategy: Subject, why: str, loop: int, game: str, ctx: Context) -> None:
        self._chosen.append(strategy)
        ctx.send(StrategyChosen(loop, self._strategies[strategy], why, game=game))

    def _file(self, ended: GameEnded, ctx: Context) -> None:
        # A strategy plugin of someone's own may have taken no notice of our choice.
        played = next((each for each in self._chosen if each.name == self._in_play), None)
        if played is None:
            return
        styles = tuple(sorted({read.style for read in self._reads.values()}))
        enemy = (self._opponent, self._race, tuple(self._reads), styles)
        value = value_of(ended.result, ended.loop)
        ctx.send(Case(*enemy, self._chosen[0], played, value, game=ended.game))
