"""msgspec's validation errors, reworded to name the key and what is allowed there."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Any
from unicodedata import category

import msgspec
from msgspec import inspect

from actors.config.kinds import kind_with
from actors.config.secrets import mask_secrets

Key = str | int

_PLACE = re.compile(r" - at `(?P<key>key` in `)?\$(?P<path>[\w.\[\]]*)`\Z")

CHARACTERS = {r"\w-": "letters, digits, _ and -", "a-z0-9_": "small letters, digits and _"}
PLAIN = {
    inspect.StrType: "text",
    inspect.BoolType: "true or false",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.DictType: "a mapping",
}


def explain(
    error: msgspec.ValidationError, data: Any, shape: type, at: Iterable[Key] = ()
) -> tuple[list[Key], str, str]:
    """The keys that lead to the mistake, the same as a prefix in words, and a sentence about it.

    `at` are the keys that lead to `data`.
    """

    def recurs() -> bool:
        try:
            msgspec.convert(data, shape)
        except msgspec.ValidationError as again:
            return str(again) == str(error)
        return False

    place = _PLACE.search(str(error))
    problem = str(error)[: place.start()] if place else str(error)
    root = inspect.type_info(shape)
    keys, value, expected = _follow(place["path"] if place else "", data, root, recurs)
    keys = [*at, *keys]
    prefix = f"{spell(keys)}: " if keys else ""
    if isinstance(value, dict) and value and place and place["key"]:
        key = _first_invalid(value, recurs)
        return [*keys, key], prefix, _about_key(key, expected)
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        kind = None if keys else kind_with(data)
        if kind and kind is not kind_with(_fields(root)):
            home = f"'{kind.home}' in a config folder" if kind.home else "another folder"
            return [], "", f"this is {kind.title}, which belongs in {home}"
        return [*keys, unknown[1]], prefix, not_one_of(unknown[1], _fields(expected), noun="key")
    return keys, prefix, _about_value(problem, value, expected)


def not_one_of(given: object, allowed: Iterable[str], *, noun: str = "value") -> str:
    options = list(allowed)
    nearest = get_close_matches(str(given).lower(), options, 1)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    return f"unknown {noun} '{given}'.{hint} Allowed: {', '.join(options)}"


def spell(keys: Iterable[Key]) -> str:
    steps = (
        f".{key}" if isinstance(key, str) and re.fullmatch(r"[\w-]+", key) else f"[{key!r}]"
        for key in keys
    )
    return "".join(steps).removeprefix(".")


def _about_key(key: object, mapping: inspect.Type) -> str:
    wanted = next((each.key_type for each in _options(mapping) if hasattr(each, "key_type")), None)
    if choices := _choices(wanted) if wanted else list(_fields(mapping)):
        return not_one_of(key, choices, noun="key")
    if isinstance(wanted, inspect.IntType):
        return f"expected a time, such as 150 or 2:30, as the key, but found {_found(key)}"
    return f"the key {key} must be text: put it in quotes"


def _about_value(problem: str, value: object, expected: inspect.Type) -> str:
    if missing := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"the key '{missing[1]}' is missing"
    if problem.startswith("Invalid enum value"):
        return not_one_of(value, _choices(expected))
    pattern = getattr(expected, "pattern", None) or ""
    if "regex" in problem and (word := re.fullmatch(r"\^\[(.+)\]\{1,(\d+)\}\\Z", pattern)):
        allowed = CHARACTERS.get(word[1], word[1])
        return f"expected up to {word[2]} {allowed}, with no spaces, but found {_found(value)}"
    is_row = isinstance(expected, inspect.StructType) and expected.array_like
    if problem.startswith("Expected") and (is_row or not re.search("length|regex", problem)):
        wanted = _describe(expected, bounds=", got " not in problem)
        return f"expected {wanted}, but found {_found(value)}"
    return problem.replace("`", "")


def _found(value: object) -> str:
    if value is None:
        return "nothing"
    # Masked first, because a secret that is cut short no longer looks like one.
    shown = f"{mask_secrets(repr(value)):.60}"
    return f"the text {shown}" if isinstance(value, str) else shown


def _follow(
    path: str, value: Any, expected: inspect.Type, recurs: Callable[[], bool]
) -> tuple[list[Key], Any, inspect.Type]:
    keys: list[Key] = []
    for name, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", path):
        key: Key
        if name:
            key, expected = name, _fields(expected)[name]
        elif index == "...":
            mappings = (each for each in _options(expected) if isinstance(each, inspect.DictType))
            key, expected = _first_invalid(value, recurs), next(mappings).value_type
        elif isinstance(expected, inspect.StructType):
            break  # A short row is easier to mend when it is shown whole.
        else:
            lists = (e for e in _options(expected) if isinstance(e, inspect.CollectionType))
            key, expected = int(index), next(lists).item_type
        keys.append(key)
        value = value[key]
    return keys, value, expected


def _first_invalid(mapping: dict[Any, Any], recurs: Callable[[], bool]) -> Any:
    """msgspec does not say which entry is at fault, so the later ones are taken out to see."""
    entries = list(mapping.items())

    def recurs_up_to(last: int) -> bool:
        for key, _ in entries[last + 1 :]:
            del mapping[key]
        found = recurs()
        mapping.update(entries)
        return found

    return entries[bisect_left(range(len(entries) - 1), True, key=recurs_up_to)][0]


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
            if not option.array_like:
                return f"a mapping with the keys {', '.join(_fields(option))}"
            cells = (f"{name}: {describe(kind)}" for name, kind in _fields(option).items())
            return f"a list in the order {', '.join(_fields(option))} ({'; '.join(cells)})"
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


def check_name(name: str) -> None:
    """Not `isprintable`, which refuses the joiner within an emoji."""
    if any(category(each) in ("Cc", "Zl", "Zp") for each in name):
        raise ValueError("name: only one line of printable text is allowed")
