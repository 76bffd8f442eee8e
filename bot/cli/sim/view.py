"""How battles are shown in the terminal."""

from bot.cli.terminal import console, plain, table
from protocol.catalogue import UNITS
from protocol.wording import count_of
from sc2sim.battles import Army, Matchup, Outcome

SIDES = ("first", "second")


def print_battle(matchup: Matchup, outcome: Outcome, runs: int) -> None:
    rows = []
    for side, army in enumerate(matchup.armies):
        cost = sum(matchup.patch.units[name].value * count for name, count in army.units.items())
        dead = outcome.lost[side]
        losses = ", ".join(
            f"{dead.get(name, 0):.1f} of {count} {UNITS[name].title}"
            for name, count in army.units.items()
        )
        share = f"{outcome.lost_share[side]:.0%}"
        rows.append((SIDES[side].title(), f"{cost:,}", share, outcome.wins[side], losses))
    console().print(table(("Army", "Cost", "Lost", "Wins", "Dead"), rows))
    average = "1 simulated run" if runs == 1 else f"The average of {runs} simulated runs"
    rules = f"by the rules of patch {matchup.patch.version}"
    console().print(plain(f"\n{_verdict(outcome)} {average} of {outcome.seconds:.0f} s, {rules}."))


def print_line(number: int, matchup: Matchup, outcome: Outcome) -> None:
    first, second = (
        f"{_summary(army)} lose {share:.0%}"
        for army, share in zip(matchup.armies, outcome.lost_share, strict=True)
    )
    console().print(plain(f"{number}: {first}; {second}"), soft_wrap=True)


def _summary(army: Army) -> str:
    return count_of(
        (UNITS[name] for name, count in army.units.items() for _ in range(count)), most=2
    )


def _verdict(outcome: Outcome) -> str:
    first, second = outcome.lost_share
    if abs(first - second) < 0.05:
        return "It is even."
    return f"The {SIDES[second < first]} army wins."
