"""Playbook files: each holds archetypes of one race and phase, and a folder is the whole set."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, structs

from actors.config.flaws import flaws_at, warn
from actors.config.folder import PACKAGED, yaml_files
from actors.config.mistakes import not_one_of
from actors.config.yaml_file import Source, read_with_source
from actors.directives.rules import Then
from actors.opponent.playbook import Answer, Archetype, Playbook
from actors.opponent.playbook_flaws import archetype_flaws
from actors.opponent.signs import Pattern, parse
from protocol.catalogue import PRODUCTS, Race
from protocol.moments import Phase
from protocol.playbook import Style
from protocol.wording import one_line

Text = Annotated[str, Meta(min_length=1, max_length=300)]
Texts = Text | tuple[Text, ...]


class Counter(Struct, frozen=True, forbid_unknown_fields=True):
    say: Text
    do: Then
    strong: Texts = ()
    weak: Texts = ()


class Counters(Struct, frozen=True, forbid_unknown_fields=True):
    protoss: Counter
    terran: Counter
    zerg: Counter


class Entry(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: Annotated[str, Meta(pattern=r"^[a-z0-9_]{1,60}\Z")]
    title: Text
    style: Style = Style.STANDARD
    summary: Text
    signature: Texts
    tells: Texts
    transitions: Texts = ()
    counters: Counters


class PlaybookFile(Struct, frozen=True, forbid_unknown_fields=True):
    race: Literal["protoss", "terran", "zerg"]
    phase: Phase
    archetypes: tuple[Entry, ...]
    format: Literal[1] = 1


class _Found(NamedTuple):
    archetype: Archetype
    source: Source
    keys: tuple[str, int]


def load_playbook(folder: Path) -> Playbook:
    """A file that the user added goes first, or the packaged catch-alls would take its games."""
    files = sorted(
        yaml_files(folder), key=lambda path: (PACKAGED / "playbook" / path.name).exists()
    )
    found: dict[str, _Found] = {}
    for path in files:
        file, source = read_with_source(path, PlaybookFile)
        for index, entry in enumerate(file.archetypes):
            keys = ("archetypes", index)
            try:
                archetype = _archetype(entry, Race(file.race.title()), file.phase)
            except ValueError as error:
                raise source.error(keys, f"{entry.name}: {error}") from None
            if archetype.name in found:
                other = found[archetype.name].source.path.name
                raise source.error(keys, f"name: '{entry.name}' is already used in {other}")
            found[archetype.name] = _Found(archetype, source, keys)
    playbook = Playbook(each.archetype for each in found.values())
    for each in found.values():
        _check_references(each, playbook)
    for archetype, source, keys in found.values():
        complaints = archetype_flaws(archetype, playbook)
        warn(flaws_at(source, (((*keys, *inner), text) for inner, text in complaints)))
    return playbook


def _archetype(entry: Entry, race: Race, phase: Phase) -> Archetype:
    counters = {Race(key.title()): each for key, each in structs.asdict(entry.counters).items()}
    return Archetype(
        name=_names(race, entry.name)[0],
        title=one_line(entry.title),
        race=race,
        phase=phase,
        style=entry.style,
        summary=one_line(entry.summary),
        signature=_patterns("signature", entry.signature, race),
        tells=_patterns("tells", entry.tells, race),
        transitions=_names(race, entry.transitions),
        counters={ours: _answer(counter, ours) for ours, counter in counters.items()},
    )


def _patterns(key: str, texts: Texts, race: Race) -> tuple[Pattern, ...]:
    try:
        return tuple(parse(one_line(text), race) for text in _listed(texts))
    except ValueError as error:
        raise ValueError(f"{key}: {error}") from None


def _answer(counter: Counter, race: Race) -> Answer:
    directive = counter.do.directive(race)
    for name in filter(None, (*directive.units, directive.build, directive.upgrade)):
        if PRODUCTS[name].race is not race:
            raise ValueError(f"counters.{race.lower()}: {race} has no {PRODUCTS[name].title}")
    strong, weak = _names(race, counter.strong), _names(race, counter.weak)
    return Answer(one_line(counter.say), directive, strong, weak)


def _check_references(found: _Found, playbook: Playbook) -> None:
    archetype = found.archetype
    named = [("transitions", archetype.race, archetype.transitions)]
    named += [
        (f"counters.{race.lower()}", race, (*answer.strong, *answer.weak))
        for race, answer in archetype.counters.items()
    ]
    for key, race, names in named:
        for name in names:
            if name not in playbook:
                allowed = [_short(each.name) for each in playbook.values() if each.race is race]
                complaint = not_one_of(_short(name), allowed, noun=f"{race} archetype")
                raise found.source.error(
                    found.keys, f"{_short(archetype.name)}: {key}: {complaint}"
                )


def _names(race: Race, names: Texts) -> tuple[str, ...]:
    """Files may leave out the race, which the full name starts with."""
    prefix = f"{race.lower()}_"
    return tuple(prefix + name.removeprefix(prefix) for name in _listed(names))


def _short(name: str) -> str:
    return name.partition("_")[2]


def _listed(texts: Texts) -> Iterable[str]:
    return (texts,) if isinstance(texts, str) else texts
