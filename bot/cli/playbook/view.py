"""Playbook entries, with what the training games say of them, for the terminal and as JSON."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from rich.console import Group
from rich.table import Table

from actors.opponent.archetype_figures import ArchetypeFigures, Timing
from actors.opponent.classifier_models import ClassifierModels
from actors.opponent.playbook import Archetype, Playbook
from bot.cli.terminal import hanging, plain, table
from protocol.catalogue import UNITS
from protocol.clock import timestamp
from protocol.errors import WarroomError
from protocol.moments import Phase

MOST_TRANSITIONS = 4


def matching(wanted: str, playbook: Playbook) -> list[Archetype]:
    """Those of exactly this name or title, or else all whose name or title contains it."""

    def spellings(each: Archetype) -> set[str]:
        return set(map(_spelling, (each.name, each.name.partition("_")[2], each.title)))

    key, phases = _spelling(wanted), list(Phase)
    entries = sorted(playbook.values(), key=lambda each: (each.race, phases.index(each.phase)))
    exact = [each for each in entries if key in spellings(each)]
    found = exact or [each for each in entries if any(key in name for name in spellings(each))]
    if wanted and not found:
        near = get_close_matches(wanted.lower(), playbook, 1, cutoff=0.5)
        hint = f"Did you mean '{near[0]}'?" if near else "`warroom playbook` lists them."
        raise WarroomError(f"No archetype is called '{wanted}'. {hint}")
    return found


def listing(archetypes: Iterable[Archetype], classifiers: ClassifierModels) -> Table:
    rows = (
        [each.name, _phase(each), each.style, _share(classifiers.figures(each.name)), each.title]
        for each in archetypes
    )
    return table(["name", "phase", "style", "played", "title"], rows)


def entry_view(archetype: Archetype, classifiers: ClassifierModels) -> Group:
    heading = f"{archetype.title} ({archetype.race}, {_phase(archetype)}, {archetype.style})"
    rows = (
        (plain("" if index else label, "bold"), plain(line))
        for label, lines in _sections(archetype, classifiers)
        for index, line in enumerate(lines)
    )
    return Group(plain(heading, "bold"), plain(archetype.summary), "", hanging(rows))


def entry_of(archetype: Archetype, classifiers: ClassifierModels) -> dict[str, object]:
    figures = classifiers.figures(archetype.name)
    odds = figures.transitions()
    return {
        **{key: getattr(archetype, key) for key in ("name", "title", "race", "phase", "style")},
        "summary": archetype.summary,
        "signature": [pattern.text for pattern in archetype.signature],
        "tells": [{"when": t.text, **figures.tally(t.text)._asdict()} for t in archetype.tells],
        "games": figures.games,
        "share": figures.share,
        "timings": [timing._asdict() for timing in figures.timings],
        "transitions": {name: odds.get(name) for name in (*odds, *archetype.transitions)},
        "counters": {race: answer._asdict() for race, answer in archetype.counters.items()},
    }


def _sections(
    archetype: Archetype, classifiers: ClassifierModels
) -> Iterator[tuple[str, list[str]]]:
    figures = classifiers.figures(archetype.name)

    def titles(names: Iterable[str]) -> str:
        return ", ".join(classifiers.playbook[name].title for name in names) or "none listed"

    if figures.games:
        split = ", ".join(f"{n} against {race}" for race, n in sorted(figures.games.items()))
        yield "Played", [f"{_share(figures)} of {archetype.race} games in this phase: {split}"]
    yield "Signature", [pattern.text for pattern in archetype.signature]
    yield "Tells", [f"{tell.text} ({_record(figures, tell.text)})" for tell in archetype.tells]
    if figures.timings:
        yield "Timings", [", ".join(map(_step, figures.timings))]
    odds = [each for each in figures.transitions().items() if each[0] in classifiers.playbook]
    measured = ", ".join(f"{titles([name])} {p:.0%}" for name, p in odds[:MOST_TRANSITIONS])
    yield "Then", [measured or titles(archetype.transitions)]
    for race, answer in archetype.counters.items():
        builds = f"Strong: {titles(answer.strong)}. Weak: {titles(answer.weak)}."
        yield f"As {race}", [answer.say, builds]


def _record(figures: ArchetypeFigures, tell: str) -> str:
    right, fired = figures.tally(tell)
    return f"right in {right} of {fired} games" if fired else "not measured"


def _step(timing: Timing) -> str:
    rank = f" {timing.number}" if timing.number > 1 else ""
    return f"{timestamp(timing.loop)} {UNITS[timing.kind].title}{rank}"


def _share(figures: ArchetypeFigures) -> str:
    return f"{figures.share:.1%}" if figures.games else "-"


def _phase(archetype: Archetype) -> str:
    return archetype.phase.replace("_", " ")


def _spelling(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
