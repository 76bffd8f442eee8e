"""Which parts of a strategy can never take effect."""

from collections.abc import Iterator

from actors.config.flaws import Complaint
from protocol.catalogue import PRODUCTS, UPGRADES, missing_for
from protocol.strategy import MADE_AS, Step, StrategyFile

AT_THE_START = Step(0, "NEXUS")
FIRST_ARMY_S = 30  # No army is out this soon, so an earlier time was meant in minutes.


def strategy_flaws(strategy: StrategyFile) -> Iterator[Complaint]:
    yield from _idle_steps(strategy.steps)
    yield from _units_without_tech(strategy)
    for second, army in strategy.guard.items():
        if army and second < FIRST_ARMY_S:
            yield ("guard", second), "no army is out so soon. Times are in seconds, or like 2:30"
        elif any(sooner < second and more > army for sooner, more in strategy.guard.items()):
            yield ("guard", second), "it does nothing, because an earlier guard is larger"
    first: dict[int, str] = {}
    for phase, supply in strategy.phases.items():
        if first.setdefault(supply, phase) != phase:
            yield ("phases", phase), f"it is never reached: {first[supply]} has the same supply"


def _idle_steps(steps: tuple[Step, ...]) -> Iterator[Complaint]:
    for index, step in enumerate(steps):
        title = PRODUCTS[step.name].title
        if step.name in UPGRADES and step.number > 1:
            yield ("steps", index), f"{title} is researched only once. Each level has its own name"
        elif any(
            each.name == step.name and each.number >= step.number and each.supply <= step.supply
            for each in (AT_THE_START, *steps[:index])
        ):
            text = (
                f"the step does nothing: its number is a total, and {title} has reached it by then"
            )
            yield ("steps", index), text


def _units_without_tech(strategy: StrategyFile) -> Iterator[Complaint]:
    made = {MADE_AS.get(step.name, step.name) for step in (AT_THE_START, *strategy.steps)}
    tech = made.union(*(missing_for(name, made) for name in made))
    mixes = {("mix",): strategy.mix} | {("answers", t): mix for t, mix in strategy.answers.items()}
    for keys, mix in mixes.items():
        for name in mix:
            if missing := missing_for(MADE_AS.get(name, name), tech):
                unit, needed = PRODUCTS[name].title, PRODUCTS[missing[-1]].title
                yield keys, f"no step builds the {needed}, without which no {unit} is made"
