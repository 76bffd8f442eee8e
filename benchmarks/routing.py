"""Does the router find out whom to listen to? Scripted advisors, and the real router and trust.

uv run python benchmarks/routing.py [--runs 1000] [--seeds 200]
"""

import argparse
from collections.abc import Callable, Sequence
from random import Random
from statistics import mean, stdev
from typing import NamedTuple

import msgspec

from actors import testing
from actors.advisors.router import Router
from actors.advisors.schema import AdvisorFile
from actors.evaluators.latency import LatencyEvaluator
from actors.runtime import InlineHost
from actors.trust.keeper import TrustKeeper
from actors.trust.phases import phase_of
from protocol.advice import Role
from protocol.consultation import Answered, Question
from protocol.features import Temper
from protocol.roles import ROLES
from protocol.trust import Dimension, Evidence, Standings, TrustPhase
from protocol.win_rate import wilson

FIRST_SEED = 20_000  # The constants were chosen on lower seeds.
ENEMIES = {
    Temper.EVEN: [],
    Temper.AGGRESSIVE: testing.units(1, "ULTRALISK", testing.ENEMY_HOME),
    Temper.GREEDY: testing.units(2, "HATCHERY", testing.ENEMY_HOME),
}
HOME = [testing.unit("NEXUS")]


class Scripted(NamedTuple):
    """`right` is its chance of good advice, by request and enemy."""

    name: str
    right: Callable[[int, Temper], float]
    risk: str = "measured"
    latency_s: float = 1

    def file(self) -> AdvisorFile:
        disposition = {"risk": self.risk, "rule_following": "strict"}
        fields = {"name": self.name, "role": "strategic", "disposition": disposition, "persona": ""}
        return msgspec.convert(fields, AdvisorFile)


class Run(NamedTuple):
    asked: list[tuple[str, Temper]]
    phases: dict[str, TrustPhase]

    def share(self, name: str, start: int, end: int) -> float:
        return mean(asked == name for asked, _ in self.asked[start:end])


def always(chance: float) -> Callable[[int, Temper], float]:
    return lambda *_: chance


def run(advisors: Sequence[Scripted], tempers: Sequence[Temper], requests: int, seed: int) -> Run:
    random, host, game = Random(-seed - 1_000_000), InlineHost(), testing.GAME
    files, by_name = [each.file() for each in advisors], {each.name: each for each in advisors}
    host.subscribe(Question, Standings)
    host.spawn("trust", TrustKeeper)
    host.spawn("latency", LatencyEvaluator, files)
    host.spawn("router", Router, files, seed=seed)
    host.send(testing.started())
    asked, standings, advice = [], (), testing.advice(workers=1)
    for request in range(requests):
        loop, temper = request * ROLES[Role.STRATEGIC].cooldown_loops, random.choice(tempers)
        host.send(testing.situation(loop, own=HOME, enemy=ENEMIES[temper]))
        host.send(testing.moment(loop=loop))
        while message := host.take(0):
            if isinstance(message, Standings):
                standings = message.standings
            elif isinstance(message, Question):
                advisor = by_name[message.subject.name]
                good = float(random.random() < advisor.right(request, temper))
                asked.append((advisor.name, message.features.enemy_temper))
                host.send(Answered(message, advice, advisor.latency_s, game=game))
                host.send(Evidence(message.subject, Dimension.QUALITY, good, temper, game=game))
    return Run(asked, {each.subject.name: phase_of(each) for each in standings})


def show(label: str, shares: list[float]) -> None:
    margin = 1.96 * stdev(shares) / len(shares) ** 0.5
    print(f"  {label}: {mean(shares):.1%} (± {margin:.1%})")


def exclusion(runs: int) -> None:
    cast = [
        Scripted("sound, right 70%", always(0.7)),
        Scripted("ordinary, right 50%", always(0.5)),
        Scripted("poor, right 30%", always(0.3)),
        Scripted("clearly bad, right 20%", always(0.2)),
        Scripted("right 70%, always late", always(0.7), latency_s=6),
    ]
    ends = [run(cast, list(Temper), 300, FIRST_SEED + each).phases for each in range(runs)]
    print(f"EXCLUDED after 300 requests to a role of five, in {runs} runs (95% Wilson interval)")
    for advisor in cast:
        excluded = sum(end[advisor.name] is TrustPhase.EXCLUDED for end in ends)
        low, high = wilson(excluded, runs)
        print(f"  {advisor.name}: {excluded / runs:.1%} ({low:.1%} to {high:.1%})")


def learning(count: int) -> None:
    seeds, every = range(FIRST_SEED, FIRST_SEED + count), list(Temper)
    print(f"Share of requests, right 70% against 50%, mean of {count} seeds (95% interval)")
    swapping = [
        Scripted("first", lambda request, _: 0.7 if request < 400 else 0.5, "bold"),
        Scripted("second", lambda request, _: 0.5 if request < 400 else 0.7),
    ]
    runs = [run(swapping, every, 600, seed) for seed in seeds]
    show("the better, requests 300-400", [each.share("first", 300, 400) for each in runs])
    for start in (100, 150):
        shares = [each.share("second", 400 + start, 450 + start) for each in runs]
        show(f"the new better, {start}-{start + 50} requests after a swap", shares)

    runs = [run(swapping, [Temper.AGGRESSIVE], 400, seed) for seed in seeds]
    show("the better, with the prior against it", [r.share("first", 300, 400) for r in runs])
    show(
        "the measured one, first request, aggressive enemy", [r.share("second", 0, 1) for r in runs]
    )

    expert = {Temper.AGGRESSIVE: "bold", Temper.GREEDY: "measured"}  # Both against the prior.
    specialists = [
        Scripted(risk, lambda _, temper, risk=risk: 0.7 if expert[temper] == risk else 0.5, risk)
        for risk in expert.values()
    ]
    runs = [run(specialists, list(expert), 400, seed) for seed in seeds]
    shares = [mean(name == expert[temper] for name, temper in r.asked[300:]) for r in runs]
    show("each where it is the better, both against the prior", shares)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--seeds", type=int, default=200)
    args = parser.parse_args()
    learning(args.seeds)
    exclusion(args.runs)
