"""Putting a past game's questions to an advisor's rules, to see what fires and what stops it."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from msgspec import Struct

from actors.advisors.schema import NEVER
from actors.config.mistakes import spell
from actors.directives.predicates import Check, Group
from actors.directives.repertoire import keep_to_strategy
from actors.directives.rules import Rule
from protocol.advice import Directive
from protocol.catalogue import Race
from protocol.features import Features


class Cause(StrEnum):
    TEST = "test"
    EARLIER_RULE = "earlier_rule"
    NOTHING_TO_ASK = "nothing_to_ask"  # Its research is done, or there is no counter.
    OFF_STRATEGY = "off_strategy"  # The advisor is strict.
    NOT_RECORDED = "not_recorded"
    SWITCHED_OFF = "switched_off"
    NEVER_ASKED = "never_asked"


class Stop(Struct, frozen=True):
    """One thing that kept a rule from firing. Several tests can stop it at one question."""

    cause: Cause
    times: int = 0
    key: str = ""  # Of the test or the earlier rule: "not.count.marine", "rules[2]".
    wanted: Any = None  # What the file has under that key.
    saw: tuple[Any, ...] = ()  # The feature's value, each time.


class RuleRecord(Struct, frozen=True):
    rule: int
    why: str
    fired: int
    unknown: int  # It may have fired, but that depends on something which is not recorded.
    not_recorded: tuple[str, ...]  # The keys of its tests whose values a question lacked.
    stops: tuple[Stop, ...]  # The most frequent first.


class _Obstacle(NamedTuple):
    cause: Cause
    key: str = ""
    wanted: Any = None
    saw: Any = None


def dry_run(
    rules: Sequence[Rule], race: Race, questions: Sequence[Features], *, strict: bool = False
) -> list[RuleRecord]:
    """As an advisor would answer each question, but with the fate of every rule."""
    fates = [list(_fates(rules, race, features, strict)) for features in questions]
    return [
        _record(index, rule, [each[index] for each in fates], questions)
        for index, rule in enumerate(rules)
    ]


def _fates(
    rules: Sequence[Rule], race: Race, features: Features, strict: bool
) -> Iterator[list[_Obstacle]]:
    """What stops each rule. Nothing does if it fires."""
    earlier: list[_Obstacle] = []
    for index, rule in enumerate(rules):
        own = _obstacles(rule, race, features, strict)
        is_answered = bool(earlier) and not _is_unknown(earlier)
        yield earlier if not own or (is_answered and _is_unknown(own)) else own
        if rule.also:
            continue
        if not own and not is_answered:
            # If an unknown one did not answer before it, this one did.
            keys = " or ".join([*(each.key for each in earlier), f"rules[{index}]"])
            earlier = [_Obstacle(Cause.EARLIER_RULE, keys)]
        elif _is_unknown(own) and not is_answered:
            earlier = [*earlier, _Obstacle(Cause.NOT_RECORDED, f"rules[{index}]")]


def _obstacles(rule: Rule, race: Race, features: Features, strict: bool) -> list[_Obstacle]:
    if rule.when == NEVER:
        return [_Obstacle(Cause.SWITCHED_OFF)]
    tree = rule.when.tree()
    if _outcome(tree, features) is False:
        failed = [
            _Obstacle(Cause.TEST, spell(check.keys), check.wanted, check.saw(features))
            for check in _to_blame(tree, features, outcome=False)
        ]
        return failed or [_Obstacle(Cause.SWITCHED_OFF)]  # By an empty `any` or `not`.
    is_empty = (wanted := rule.directive(race, features)) == Directive()
    if is_empty and not rule.then.carry_on:
        return [_Obstacle(Cause.NOTHING_TO_ASK)]
    if strict and not is_empty and keep_to_strategy(wanted, race, features)[0] == Directive():
        return [_Obstacle(Cause.OFF_STRATEGY)]
    return [_Obstacle(Cause.NOT_RECORDED, key) for key in _not_recorded(tree, features)]


def _outcome(part: Check | Group, features: Features) -> bool | None:
    """None if it depends on what is not recorded."""
    if isinstance(part, Check):
        return None if part.value(features) is None else part.passes(features)
    outcomes = {_outcome(each, features) for each in part.parts}
    if (part.word != "all") in outcomes:  # One part settles it.
        return part.word == "any"
    return None if None in outcomes else part.word != "any"


def _to_blame(part: Check | Group, features: Features, *, outcome: bool) -> Iterator[Check]:
    """The tests that make it come out so."""
    if isinstance(part, Check):
        yield part
        return
    inner = outcome != (part.word == "not")
    for each in part.parts:
        if _outcome(each, features) is inner:
            yield from _to_blame(each, features, outcome=inner)


def _not_recorded(tree: Group, features: Features) -> list[str]:
    return [spell(check.keys) for check in tree.checks() if check.value(features) is None]


def _is_unknown(obstacles: list[_Obstacle]) -> bool:
    return any(each.cause is Cause.NOT_RECORDED for each in obstacles)


def _record(
    index: int, rule: Rule, fates: list[list[_Obstacle]], questions: Sequence[Features]
) -> RuleRecord:
    alike: dict[tuple[Cause, str], list[_Obstacle]] = {}
    for obstacle in (each for fate in fates for each in fate):
        alike.setdefault((obstacle.cause, obstacle.key), []).append(obstacle)
    stops = [
        Stop(cause, len(met), key, met[0].wanted, tuple(e.saw for e in met if e.saw is not None))
        for (cause, key), met in alike.items()
    ]
    tree = rule.when.tree()
    return RuleRecord(
        rule=index,
        why=rule.why,
        fired=fates.count([]),
        unknown=sum(map(_is_unknown, fates)),
        not_recorded=tuple(dict.fromkeys(k for e in questions for k in _not_recorded(tree, e))),
        stops=tuple(sorted(stops, key=lambda e: -e.times)) if fates else (Stop(Cause.NEVER_ASKED),),
    )
