"""Each player's opening and later armies by name, with the facts that met the signature."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from actors.opponent.observed_build import ARMY_VALUES, PROXY, Clue, title_of
from actors.opponent.playbook import Label
from actors.opponent.signs import Sign
from bot.reading.opponent import Played, PlayedBuilds
from bot.replay import PlayerFacts
from bot.review.report import NamedBuild
from protocol.catalogue import UNITS, UPGRADES, Category
from protocol.facts import Kinds, Proxy, Sentence, say
from protocol.moments import Phase
from protocol.wording import joined

ORDINALS = {1: "", 2: "second ", 3: "third ", 4: "fourth ", 5: "fifth "}

Clause = tuple[int, Sentence]  # With the loop that it is sorted by.


def named_builds(builds: PlayedBuilds, facts: PlayerFacts) -> tuple[NamedBuild, ...]:
    return tuple(
        NamedBuild(
            loop=loop,
            phase=label.archetype.phase,
            archetype=label.archetype.name,
            title=label.archetype.title,
            evidence=_Evidence(builds, label, facts).sentence(),
        )
        for loop, label in _without_repeats(builds.played)
    )


def _without_repeats(played: Sequence[Played]) -> Iterator[Played]:
    """An army that was kept up is named once, for the whole stretch."""
    for _, alike in groupby(played, key=lambda each: each.label.archetype.name):
        (loop, label), *later = alike
        end = later[-1].label.window.end if later else label.window.end
        yield Played(loop, label._replace(window=label.window._replace(end=end)))


def opening_in(builds: Sequence[NamedBuild]) -> str | None:
    return next((each.archetype for each in builds if each.phase is Phase.OPENING), None)


class _Evidence:
    """As in "Twilight Council at 2:31 and Charge finished at 4:40", by the game's own clock."""

    def __init__(self, builds: PlayedBuilds, label: Label, facts: PlayerFacts) -> None:
        self._build, self._pace, self._facts = builds.build, builds.pace, facts
        self._target = builds.opponent.home
        self._signs, self._is_opening = label.pattern.signs, not label.window.start
        self._start = self._pace.actual(label.window.start)
        self._end = min(builds.end, self._pace.actual(label.window.end))

    def sentence(self) -> Sentence:
        found = [clause for sign in self._signs for clause in self._clauses(sign)]
        ordered = sorted((*found, *self._army()), key=lambda clause: clause[0])
        clauses = {each.text: each for _, each in ordered}
        facts = tuple(fact for each in clauses.values() for fact in each.facts)
        return Sentence(joined(list(clauses)), facts) if clauses else Sentence()

    def _is_of_the_army(self, sign: Sign) -> bool:
        """After the opening, what matters of fighters is how many, and not when."""
        return sign.share or (not self._is_opening and ARMY_VALUES.keys() >= set(sign.kinds))

    def _army(self) -> Iterator[Clause]:
        signs = (sign for sign in self._signs if self._is_of_the_army(sign) and not sign.under)
        kinds = tuple(dict.fromkeys(kind for sign in signs for kind in sign.kinds))
        if kinds and (made := self._facts.made(kinds, self._start, self._end)).count:
            yield self._end, say("{made} made from {made.time} to {made.until}", made=made)

    def _clauses(self, sign: Sign) -> Iterator[Clause]:
        if sign.under:
            if sign.by is not None and not sign.share and UNITS.keys() >= set(sign.kinds):
                yield self._lacking(sign, self._pace.actual(sign.by))
        elif not self._is_of_the_army(sign):
            yield self._nth(sign.kinds, sign.number)
            if (rival := sign.rival(self._build)) and rival.loop <= self._end:
                yield self._nth(sign.rivals, sign.rank)

    def _lacking(self, sign: Sign, loop: int) -> Clause:
        morphs = (unit.base for unit in UNITS.values() if {*unit.counts_as} & {*sign.kinds})
        had = self._facts.had(tuple(dict.fromkeys((*sign.kinds, *morphs))), loop, unfinished=True)
        if (ordinal := ORDINALS.get(had.count + 1)) is None:
            return loop, say("only {had} at {had.time}", had=had)
        what = ordinal + " or ".join(map(title_of, sign.kinds))
        return loop, say("no {what} at {had.time}", had=had, what=what)

    def _nth(self, kinds: Kinds, number: int) -> Clause:
        clues = self._build.merged(kinds)
        clue = clues[number - 1]
        if clue.kind in UPGRADES:
            return clue.loop, self._research(clue)
        if UNITS[clue.kind.removeprefix(PROXY)].is_structure and clue.loop:
            return clue.loop, self._structure(clue, clues[:number])
        if clue.loop == 0 or UNITS[clue.kind].category is Category.WORKER:  # Some were given.
            return clue.loop, say("{had} at {had.time}", had=self._facts.had(kinds, clue.loop))
        made = self._facts.made(kinds, 0, clue.loop)
        return clue.loop, say("{made} by {made.until}", made=made)

    def _research(self, clue: Clue) -> Sentence:
        before, done = self._facts.researched(clue.loop - 1), self._facts.researched(clue.loop)
        return say("{what} finished at {done.time}", before, what=title_of(clue.kind), done=done)

    def _structure(self, clue: Clue, so_far: Sequence[Clue]) -> Sentence:
        kind = clue.kind.removeprefix(PROXY)
        ordinal = ORDINALS.get(sum(each.kind == clue.kind for each in so_far), "another ")
        return say(
            "{what} finished at {made.time}" if UNITS[kind].morph else "{what} at {made.time}",
            self._facts.made((kind,), 0, clue.loop),
            *self._proxy(clue),
            what=ordinal + title_of(clue.kind),
            made=self._facts.made((kind,), clue.loop, clue.loop),
        )

    def _proxy(self, clue: Clue) -> list[Proxy]:
        """Where it was started, if it is a proxy and no morph of one."""
        found = [
            Proxy(self._facts.side, clue.loop, life.kind, int(life.pos.distance(self._target)))
            for life in self._facts.player.lives
            if life.appeared == clue.loop and PROXY + life.kind == clue.kind
        ]
        return sorted(found, key=lambda each: each.distance)[:1]
