"""Which parts of a strategy can never take effect."""

from collections.abc import Iterator

from actors.config.flaws import Complaint
from protocol.catalogue import PRODUCTS, UPGRADES, Category, missing_for, staple
from protocol.strategy import ARMY, MADE_AS, Step, StrategyFile

FIRST_ARMY_S = 30  # No army is out this soon, so an earlier time was meant in minutes.


def strategy_flaws(strategy: StrategyFile) -> Iterator[Complaint]:
    steps = (Step(0, staple(strategy.race, Category.TOWNHALL).name), *strategy.steps)
    yield from _idle_steps(steps)
    yield from _units_without_tech(strategy, steps)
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
    """The first is the town hall that we start with, which the file does not list."""
    for index, step in enumerate(steps[1:]):
        title = PRODUCTS[step.name].title
        if step.name in UPGRADES and step.number > 1:
            yield ("steps", index), f"{title} is researched only once. Each level has its own name"
        elif any(
            each.name == step.name and each.number >= step.number and each.supply <= step.supply
            for each in steps[: index + 1]
        ):
            text = (
                f"the step does nothing: its number is a total, and {title} has reached it by then"
            )
            yield ("steps", index), text


def _units_without_tech(strategy: StrategyFile, steps: tuple[Step, ...]) -> Iterator[Complaint]:
    made = {MADE_AS.get(step.name, step.name) for step in steps}
    tech = made.union(ARMY, *(missing_for(name, made) for name in made))  # Units morph from others.
    mixes = {("mix",): strategy.mix} | {("answers", t): mix for t, mix in strategy.answers.items()}
    for keys, mix in mixes.items():
        for name in mix:
            missing = missing_for(MADE_AS.get(name, name), tech)
            if missing := tuple(each for each in missing if "TECHLAB" not in each):
                unit, needed = PRODUCTS[name].title, PRODUCTS[missing[-1]].title
                yield keys, f"no step builds the {needed}, without which no {unit} is made"
