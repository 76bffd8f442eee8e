"""msgspec's validation errors, reworded to name the key and what is allowed there."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import inspect

Key = str | int

PLAIN = {
    inspect.StrType: "text",
    inspect.BoolType: "true or false",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.DictType: "a mapping",
}


def explain(error: msgspec.ValidationError, data: Any, shape: type) -> tuple[list[Key], str]:
    """The keys that lead to the mistake, and a sentence about it."""
    problem, _, place = str(error).partition(" - at `")
    keys, value, expected = _follow(place, data, inspect.type_info(shape))
    prefix = f"{_spell(keys)}: " if keys else ""
    named = re.search(r"field `(.*)`", problem)
    if named and "unknown" in problem:
        return [*keys, named[1]], prefix + not_one_of(named[1], _fields(expected), noun="key")
    if named and "missing" in problem:
        return keys, f"{prefix}the key '{named[1]}' is missing"
    if problem.startswith("Invalid enum value"):
        return keys, prefix + not_one_of(value, _choices(expected))
    if place.startswith("key"):
        return keys, f"{prefix}every key must be text"
    if problem.startswith("Expected") and "length" not in problem and "regex" not in problem:
        found = "nothing" if value is None else f"{value!r:.60}"
        found = f"the text {found}" if isinstance(value, str) else found
        wanted = _describe(expected, bounds=", got " not in problem)
        return keys, f"{prefix}expected {wanted}, but found {found}"
    return keys, prefix + problem.replace("`", "")


def not_one_of(given: object, allowed: Iterable[str], *, noun: str = "value") -> str:
    options = list(allowed)
    nearest = get_close_matches(str(given).lower(), options, 1)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    return f"unknown {noun} '{given}'.{hint} Allowed: {', '.join(options)}"


def _spell(keys: list[Key]) -> str:
    steps = (
        f".{key}" if isinstance(key, str) and re.fullmatch(r"[\w-]+", key) else f"[{key!r}]"
        for key in keys
    )
    return "".join(steps).removeprefix(".")


def _follow(place: str, value: Any, expected: inspect.Type) -> tuple[list[Key], Any, inspect.Type]:
    keys: list[Key] = []
    for name, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", place):
        key: Key
        if name:
            key, expected = name, _fields(expected)[name]
        elif isinstance(expected, inspect.DictType):
            key, expected = _first_invalid(value, expected.value_type), expected.value_type
        else:
            lists = (each for each in _options(expected) if isinstance(each, inspect.VarTupleType))
            key, expected = int(index), next(lists).item_type
        keys.append(key)
        value = value[key]
    return keys, value, expected


def _first_invalid(entries: dict[str, Any], expected: inspect.Type) -> str:
    """msgspec does not say which entry of a mapping is at fault."""
    shape = expected.cls if isinstance(expected, inspect.StructType) else str
    for name, entry in entries.items():
        try:
            msgspec.convert(entry, shape)
        except msgspec.ValidationError:
            return name
    return next(iter(entries))


def _options(expected: inspect.Type) -> list[inspect.Type]:
    options = expected.types if isinstance(expected, inspect.UnionType) else (expected,)
    return [each for each in options if not isinstance(each, inspect.NoneType)]


def _fields(expected: inspect.Type) -> dict[str, inspect.Type]:
    structs = (each for each in _options(expected) if isinstance(each, inspect.StructType))
    return {field.encode_name: field.type for struct in structs for field in struct.fields}


def _choices(expected: inspect.Type) -> list[str]:
    for option in _options(expected):
        if isinstance(option, inspect.EnumType):
            return [str(member.value) for member in option.cls]
        if isinstance(option, inspect.LiteralType):
            return [str(value) for value in option.values]
    return []


def _describe(expected: inspect.Type, *, bounds: bool) -> str:
    def describe(option: inspect.Type) -> str:
        if isinstance(option, inspect.StructType):
            return f"a mapping with the keys {', '.join(_fields(option))}"
        if choices := _choices(option):
            return f"one of {', '.join(choices)}" if choices[1:] else choices[0]
        return PLAIN.get(type(option), "a list") + (_bounds(option) if bounds else "")

    return ", or ".join(map(describe, _options(expected)))


def _bounds(option: inspect.Type) -> str:
    if not isinstance(option, inspect.IntType | inspect.FloatType):
        return ""
    limits = {"above": option.gt, "at least": option.ge, "below": option.lt, "at most": option.le}
    given = [f"{word} {limit:.10g}" for word, limit in limits.items() if limit is not None]
    return f" ({', '.join(given)})" if given else ""
