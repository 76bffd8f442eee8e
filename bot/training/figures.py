"""Measures the playbook: how often each archetype is played, when, and what follows it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median_low

from actors.opponent.archetype_figures import ArchetypeFigures, Timing, WinTally
from actors.opponent.observed_build import PHASES, ObservedBuild, PhaseWindow
from actors.opponent.playbook import Archetype, Playbook
from actors.opponent.signs import Pattern
from bot.training.corpus import WINDOWS, TrainingBuild
from bot.training.views import thinned
from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops

TYPICAL = 0.6  # The share of an archetype's games that a step of its build must be in.
MOST_OF_A_KIND = {
    Category.TOWNHALL: 8,
    Category.PRODUCTION: 4,
    Category.TECH: 1,
    Category.ARMY: 1,
    Category.DEFENCE: 1,
}
LOOK_EVERY = loops(60)


def survey(builds: Sequence[TrainingBuild], playbook: Playbook) -> dict[str, ArchetypeFigures]:
    figures = {}
    for race in dict.fromkeys(build.race for build in builds):
        ours = [build for build in builds if build.race is race]
        whole = [ObservedBuild(race, build.clues) for build in ours]
        half = [ObservedBuild(race, thinned(build.clues, build.seed)) for build in ours]
        for phase, window in zip(PHASES, WINDOWS, strict=False):
            reached = [i for i, build in enumerate(ours) if window in build.labels]
            scouted = [(ours[i], half[i]) for i in reached]
            for each in playbook.of(race, phase):
                played = [i for i in reached if ours[i].labels[window] == each.name]
                figures[each.name] = ArchetypeFigures(
                    games=dict(Counter(ours[i].against for i in played)),
                    share=round(len(played) / (len(reached) or 1), 4),
                    timings=_timings([whole[i] for i in played], window),
                    followed_by=_followers([ours[i] for i in played], window),
                    tells={tell.text: _tallies(tell, each, scouted, window) for tell in each.tells},
                )
    return figures


def _timings(observed_builds: Sequence[ObservedBuild], window: PhaseWindow) -> tuple[Timing, ...]:
    steps = defaultdict(list)
    for observed in observed_builds:
        for kind in observed.loops.keys() & UNITS.keys():
            most = MOST_OF_A_KIND.get(UNITS[kind].category, 0)
            for number, loop in enumerate(observed.loops[kind][:most], 1):
                if window.start < loop <= window.end:
                    steps[kind, number].append(loop)
    typical = {step: at for step, at in steps.items() if len(at) >= TYPICAL * len(observed_builds)}
    return tuple(sorted(Timing(median_low(at), *step) for step, at in typical.items()))


def _followers(builds: Sequence[TrainingBuild], window: PhaseWindow) -> dict[Race, dict[str, int]]:
    later = WINDOWS[WINDOWS.index(window) + 1]
    counts: dict[Race, Counter[str]] = defaultdict(Counter)
    for build in builds:
        if label := build.labels.get(later):
            counts[build.against][label] += 1
    return {race: dict(following.most_common()) for race, following in counts.items()}


def _tallies(
    tell: Pattern,
    archetype: Archetype,
    scouted: Sequence[tuple[TrainingBuild, ObservedBuild]],
    window: PhaseWindow,
) -> dict[Race, WinTally]:
    """A game counts once if the tell ever fired in it, with half of everything unseen."""
    looks = [PhaseWindow.ending(loop) for loop in range(window.end, window.start, -LOOK_EVERY)]
    verdicts = defaultdict(list)
    for build, observed in scouted:
        if any(tell.holds(observed, look) for look in looks if look.end <= build.loops):
            verdicts[build.against].append(build.labels[window] == archetype.name)
    return {race: WinTally(sum(right), len(right)) for race, right in verdicts.items()}
