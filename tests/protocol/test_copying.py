"""What a copy shares, what it duplicates, and what it refuses."""

import copy
import itertools
import threading
import weakref
from abc import ABC, abstractmethod
from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random
from types import MappingProxyType, SimpleNamespace
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct

from protocol.catalogue import UNITS, Race
from protocol.copying import Copyable, CopyError, copy_of, shared
from protocol.geometry import Point
from protocol.message import Notice


@dataclass(slots=True, eq=False)
class Link:
    next: object = None
    seen: set = field(default_factory=set)


@shared
class Book:
    pass


class Pair(NamedTuple):
    name: str
    items: list


class Frozen(Struct, frozen=True):
    items: list


@dataclass(frozen=True, slots=True)
class Sealed:
    items: list


keys = st.integers() | st.sampled_from("ab") | st.frozensets(st.integers(), max_size=2)
nests = st.recursive(
    keys | st.sets(keys, max_size=3) | st.binary(max_size=3).map(bytearray),
    lambda inner: (
        st.lists(inner, max_size=3).flatmap(
            lambda items: st.sampled_from(
                [items, tuple(items), deque(items), Pair("", items), Frozen(items), Sealed(items)]
            )
        )
        | st.dictionaries(keys, inner, max_size=3).flatmap(
            lambda pairs: st.sampled_from([pairs, OrderedDict(pairs), defaultdict(list, pairs)])
        )
    ),
    max_leaves=8,
)


def empty_out(nest):
    if isinstance(nest, Frozen | Sealed):
        empty_out(nest.items)
    elif isinstance(nest, list | tuple | deque | dict):
        for each in nest.values() if isinstance(nest, dict) else nest:
            empty_out(each)
    if hasattr(nest, "clear"):
        nest.clear()


@settings(max_examples=40, deadline=None)
@given(nests)
def test_a_copy_is_equal_and_emptying_it_leaves_the_original_whole(nest):
    before, twin = copy.deepcopy(nest), copy_of(nest)
    assert (type(twin), twin) == (type(nest), nest)
    empty_out(twin)
    assert nest == before


def test_what_never_changes_is_shared():
    class Atlas(Book):
        pass

    table = np.zeros(3)
    table.flags.writeable = False
    constants = [UNITS["PROBE"], Race.ZERG, Notice("Hi"), (Point(1, 2),), Atlas(), Atlas, table]
    constants += [empty_out, len, np, lambda x=1: x]

    assert list(map(id, copy_of(constants))) == list(map(id, constants))


def test_a_long_ring_keeps_its_shape_in_sets_and_keys():
    links = [Link() for _ in range(3000)]
    for link, after in zip(links, [*links[1:], links[0]], strict=True):
        link.next, link.seen = after, {after}

    first, counts = copy_of((links[0], Counter(links)))

    link = first
    for _ in links:
        assert (link.seen, counts[link]) == ({link.next}, 1)
        link = link.next
    assert link is first
    assert set(links).isdisjoint(counts)


def test_a_view_looks_at_the_copy_of_its_memory():
    cells, table = bytearray(6), np.zeros((3, 4), order="F")
    views = (np.frombuffer(cells, np.uint8).reshape(2, 3)[1], table[1:, ::-2], table[:, 1].data)

    new_cells, new_table, (row, corner, column) = copy_of((cells, table, views))
    row[0], corner[0, 0], column[2] = 1, 2, 3

    assert (new_cells[3], new_table[1, 3], new_table[2, 1]) == (1, 2, 3)
    assert not any(cells)
    assert not table.any()


def counters():
    """Each is a function that returns 1, 2, 3 and so on, with its count kept in another way."""
    count, notes, numbers, holder = 0, [], itertools.count(1), SimpleNamespace(count=0)
    pending, table, link = [3, 2, 1], {"count": 0}, Link(0)
    proxy, ref = MappingProxyType(table), weakref.ref(kept := Tally())

    def rebinding():
        nonlocal count
        count += 1
        return count

    def recursive(again=True):
        return recursive(False) if again else notes.append(0) or len(notes)

    def by_default(seen=[]):  # noqa: B006
        return seen.append(0) or len(seen)

    class Base(ABC, Generic[TypeVar("T")]):
        @abstractmethod
        def step(self): ...

        @property
        def value(self):
            holder.count += 1
            return holder.count

    class Derived(Base):
        __slots__ = ("unused",)

        def step(self):
            return super().value

    class OnTheClass:
        seen = []

        @classmethod
        def step(cls):
            return cls.seen.append(0) or len(cls.seen)

    cached, asked = cache(lambda _: setattr(link, "next", link.next + 1) or link.next), Tally()
    return {
        "nonlocal": rebinding,
        "recursive": recursive,
        "default": by_default,
        "partial": partial(next, numbers),
        "method": Tally().step,
        "built-in method": pending.pop,
        "local class": Derived().step,
        "class attribute": OnTheClass().step,
        "cache": lambda: cached(asked.step()),
        "proxy": lambda: table.update(count=proxy["count"] + 1) or proxy["count"],
        "weak reference": lambda: kept and ref().step(),
    }


class Tally(Copyable):
    count = 0

    def step(self):
        self.count += 1
        return self.count


@pytest.mark.parametrize("kind", counters())
def test_state_that_hides_in_a_function_or_a_local_class_is_copied(kind):
    count = counters()[kind]
    count()

    twin = copy_of(count)

    assert [twin(), copy_of(twin)(), twin(), count()] == [2, 3, 3, 2]


def test_a_seed_gives_other_random_numbers_and_the_same_seed_the_same():
    dice = [Random(1), Random(1)]

    def rolls(dice):
        return [die.random() for die in dice]

    other = rolls(copy_of(dice, seed=5))
    assert other == rolls(copy_of(dice, seed=5)) != rolls(copy_of(dice, seed=6))
    assert other[0] != other[1]
    assert rolls(copy_of(dice)) == rolls(dice) != other


def test_deepcopy_of_a_copyable_shares_as_copy_of_does_and_keeps_its_memo():
    tally = Tally()
    tally.book, tally.notes = Book(), []

    twin, notes = copy.deepcopy((tally, tally.notes))

    assert twin.book is tally.book
    assert twin.notes is notes is not tally.notes


@pytest.mark.parametrize("make", [threading.Lock, lambda: (each for each in "ab")])
def test_what_cannot_be_copied_is_named_with_its_holder(make):
    with pytest.raises(CopyError, match=r"because of a (lock|generator) in a Link"):
        copy_of([Link([make()])])
