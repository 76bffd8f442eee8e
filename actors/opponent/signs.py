"""Parses the playbook's conditions, such as "Roach Warren by 2:30, under 25 Drones by 3:30"."""

import re
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from actors.opponent.observed_build import ARMY_VALUES, PROXY, Clue, ObservedBuild, PhaseWindow
from protocol.catalogue import PRODUCTS, UNITS, UPGRADES, Product, Race, UnitType, find
from protocol.clock import loops
from protocol.wording import plural

_SIGN = re.compile(
    r"(?:(?P<none>no) |(?P<under>under )?(?P<number>[1-9]\d{0,2})(?P<share>%)? )?(?P<what>.+?)"
    r"(?: by (?P<minute>\d{1,2}):(?P<second>[0-5]\d))?"
    r"(?: before (?:(?P<rank>[1-9]\d?) )?(?P<rival>.+))?"
)


class Sign(NamedTuple):
    """At least `number` of these kinds together, or with `under`, fewer."""

    kinds: tuple[str, ...]
    number: int = 1
    under: bool = False
    share: bool = False  # `number` is a percentage of the army's value.
    by: int | None = None
    rivals: tuple[str, ...] = ()  # Count only what came before the `rank`th of these.
    rank: int = 1

    @property
    def needs_research(self) -> bool:
        """Which no scout can see."""
        return not self.under and UPGRADES.keys() >= set(self.kinds)

    def holds(self, observed: ObservedBuild, window: PhaseWindow, known: int = 0) -> bool:
        """With hindsight the game is `known` past the window, and `by` may reach that far."""
        known = max(known, window.end)
        if self.under and self.by is not None and known < self.by:
            return False  # Too soon to say that it is missing.
        end = window.end if self.by is None else min(self.by, known)
        return (self._amount(observed, window, end) >= self.number) != self.under

    def rival(self, observed: ObservedBuild) -> Clue | None:
        """What it has to come before, if that was ever made."""
        found = observed.merged(self.rivals)
        return found[self.rank - 1] if len(found) >= self.rank else None

    def _amount(self, observed: ObservedBuild, window: PhaseWindow, end: int) -> float:
        if observed.loops.keys().isdisjoint(self.kinds):
            return 0
        if self.rivals and (rival := self.rival(observed)):
            end = min(end, rival.loop - 1)
        window = PhaseWindow(window.phase, window.start, end)
        if self.share:
            army = observed.army(window)
            return 100 * sum(army.get(kind, 0) for kind in self.kinds) / (sum(army.values()) or 1)
        return sum(
            observed.count(kind, _counted_from(kind, window), window.end) for kind in self.kinds
        )


class Pattern(NamedTuple):
    text: str
    signs: tuple[Sign, ...]

    def holds(self, observed: ObservedBuild, window: PhaseWindow, known: int = 0) -> bool:
        return all(sign.holds(observed, window, known) for sign in self.signs)

    @property
    def timeless(self) -> bool:
        """Whether it means the same in a game that runs to another clock."""
        return all(sign.by is None for sign in self.signs)


@cache
def parse(text: str, race: Race) -> Pattern:
    """Raises ValueError, with a sentence for the author."""
    signs = (" ".join(part.lower().split()) for part in text.split(","))
    return Pattern(text, tuple(_sign(sign, race) for sign in signs))


def _counted_from(kind: str, window: PhaseWindow) -> int:
    """An army belongs to the phase that made it, while structures and upgrades last."""
    return window.start if kind in ARMY_VALUES else 0


def _sign(text: str, race: Race) -> Sign:
    found = _SIGN.fullmatch(text)
    if not found:
        raise ValueError("a sign is empty")
    sign = Sign(
        kinds=_kinds(found["what"], race),
        number=int(found["number"] or 1),
        under=bool(found["none"] or found["under"]),
        share=bool(found["share"]),
        by=loops(int(found["minute"]) * 60 + int(found["second"])) if found["minute"] else None,
        rivals=_kinds(found["rival"], race) if found["rival"] else (),
        rank=int(found["rank"] or 1),
    )
    if sign.share and (sign.number > 100 or not ARMY_VALUES.keys() >= set(sign.kinds)):
        raise ValueError(f"'{text}': a share is of fighting units, and at most 100%")
    return sign


def _kinds(text: str, race: Race) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_kind(name, race) for name in text.split(" or ")))


def _kind(text: str, race: Race) -> str:
    name, known = text.removeprefix(PROXY), _products(race)
    product = known.get(name) or find(name, {each.name: each for each in known.values()})
    if product is None:
        hint = "".join(f" Did you mean '{near}'?" for near in get_close_matches(name, known, 1))
        raise ValueError(
            f"'{name}' is no {race} unit, structure or upgrade.{hint} "
            "A sign looks like '3 Gateways by 4:00' or 'no Lair before 3 Hatcheries'"
        )
    if name == text:
        return product.name
    if not (product.name in UNITS and UNITS[product.name].is_structure):
        raise ValueError(f"'{text}': only a structure can be a proxy")
    return PROXY + product.name


@cache
def _products(race: Race) -> dict[str, Product]:
    """By title, singular and plural, in their usual forms."""
    return {
        title.lower(): each
        for each in PRODUCTS.values()
        if each.race is race and (not isinstance(each, UnitType) or each.base == each.name)
        for title in (each.title, plural(each))
    }
