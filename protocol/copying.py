"""Copies of a game in progress, which share what never changes and duplicate the rest.

`copy.deepcopy` will not do: it leaves closures tied to the original, parts an array from its views,
overflows the stack on a long chain of units, and is several times as slow.
"""

import copyreg
import gc
import re
import sys
import weakref
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import is_dataclass
from enum import Enum
from functools import _lru_cache_wrapper, lru_cache, partial, reduce
from pathlib import PurePath
from random import Random, SystemRandom
from types import (
    BuiltinMethodType,
    CellType,
    CodeType,
    FunctionType,
    MappingProxyType,
    MemberDescriptorType,
    MethodDescriptorType,
    MethodType,
    ModuleType,
    NoneType,
    WrapperDescriptorType,
)
from typing import Any, Self, TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple, force_setattr

from protocol.errors import WarroomError
from protocol.geometry import Point

__all__ = ["CopyError", "Copyable", "copy_of", "shared"]

T = TypeVar("T")

DEEPEST = 24  # Objects within objects. Any deeper wait their turn, so that the stack stays small.
PLAIN = frozenset({NoneType, bool, int, float, complex, str, bytes, range, object, Point})
CONSTANT = (Enum, PurePath, re.Pattern, np.generic, np.dtype, SystemRandom, ModuleType, CodeType)
OUR_PACKAGES = ("protocol.", "actors.")  # Their frozen classes hold nothing that is changed later.
DESCRIPTORS = (MethodDescriptorType, WrapperDescriptorType)
DATACLASS_METHODS = ("__init__", "__repr__", "__setattr__", "__delattr__")
_OBJECT: Any = object


class CopyError(WarroomError):
    """Something cannot be copied. The original is as it was."""


def copy_of(original: T, *, seed: int | None = None) -> T:
    """A copy that can be played on without changing the original.

    With a `seed`, each `random.Random` in it starts afresh, in the same way for the same seed.
    A class leaves something behind with `__getstate__` and `__setstate__`, as for `pickle`.
    What a module holds is not copied. Example::

        twin = copy_of(game)
        twin.run(loops(60))
    """
    return _Copier({}, seed).copy_whole(original)


def shared(kind: type[T]) -> type[T]:
    """Mark a class whose instances a copy shares with its original. Its subclasses are marked too.

    Example::

        @shared
        class OpeningBook: ...
    """
    kind.__shared__ = True  # type: ignore[attr-defined]
    return kind


class Copyable:
    """Gives a class a `copy` method, and makes `copy.deepcopy` do the same.

    Example::

        class Game(Copyable): ...

        twin = Game().copy()
    """

    __slots__ = ()

    def copy(self, *, seed: int | None = None) -> Self:
        """See `copy_of`."""
        return copy_of(self, seed=seed)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return _Copier(memo, None).copy_whole(self)


class _Copier:
    def __init__(self, twins: dict[int, Any], seed: int | None) -> None:
        self._twins = twins  # By the id of the original, as in the memo of `deepcopy`.
        self._originals: list[object] = twins.setdefault(id(twins), [])  # So no id is used again.
        self._seeds = None if seed is None else Random(seed)
        self._shared: set[type] = set(PLAIN)
        self._holders: list[object] = []  # The objects that lead to the one being copied.
        self._deepest = DEEPEST
        self._unfilled: list[tuple[list[object], Any, Any]] = []
        self._ways: dict[type, Callable[[Any], Any]] = {
            list: self._list,
            dict: self._dict,
            set: self._set,
            tuple: self._tuple,
            bytearray: bytearray,
            memoryview: lambda view: self._view(np.asarray(view), view.obj).data,
            np.ndarray: self._array,
            Random: self._random,
            Future: self._future,
            FunctionType: self._function,
            partial: self._partial,
            _lru_cache_wrapper: self._cached_function,
            BuiltinMethodType: self._builtin_method,
            MethodType: lambda method: MethodType(*self._each((method.__func__, method.__self__))),
            staticmethod: lambda method: staticmethod(self._copy(method.__func__)),
            classmethod: lambda method: classmethod(self._copy(method.__func__)),
            property: lambda each: property(*self._each((each.fget, each.fset, each.fdel))),
            MappingProxyType: lambda proxy: MappingProxyType(*self._each(gc.get_referents(proxy))),
            weakref.ref: lambda ref: ref if ref() is None else weakref.ref(self._copy(ref())),
        }

    def copy_whole(self, original: T) -> T:
        collecting = gc.isenabled()
        gc.disable()  # None of what is made here is garbage.
        try:
            twin: T = self._copy(original)
            while self._unfilled:
                self._holders, empty, state = self._unfilled.pop()
                self._deepest = len(self._holders) + DEEPEST
                self._fill(empty, state)
        except CopyError:
            raise
        except Exception as error:  # A user's `__getstate__` or `__reduce__` can raise anything.
            raise CopyError(_explain(self._holders, error)) from error
        finally:
            self._ways.clear()  # They refer back to this, which would keep the copy alive.
            if collecting:
                gc.enable()
        return twin

    def _copy(self, original: Any) -> Any:
        kind = type(original)
        if kind in self._shared or (kind is tuple and not original):
            return original
        twin = self._twins.get(id(original))
        if twin is None:
            way = self._ways.get(kind) or self._ways.setdefault(kind, self._way_for(kind))
            self._originals.append(original)
            twin = self._twins.setdefault(id(original), way(original))  # A cycle may be first.
        return twin

    def _each(self, originals: Iterable[Any]) -> list[Any]:
        same, copy = self._shared, self._copy
        return [each if type(each) in same else copy(each) for each in originals]

    def _way_for(self, kind: type) -> Callable[[Any], Any]:
        if _is_shared(kind):
            self._shared.add(kind)
            return lambda original: original
        if issubclass(kind, type):
            return self._class
        if getattr(kind, "__deepcopy__", None) not in (None, Copyable.__deepcopy__):
            return lambda original: original.__deepcopy__(self._twins)
        if issubclass(kind, Struct):
            return self._struct
        if issubclass(kind, tuple) and hasattr(kind, "_make") and not kind.__dictoffset__:
            return self._tuple
        return self._object

    def _list(self, original: list[Any]) -> list[Any]:
        twin = self._twins[id(original)] = original.copy()
        if original and not self._shared.issuperset(map(type, original)):
            twin[:] = self._each(original)
        return twin

    def _dict(self, original: dict[Any, Any]) -> dict[Any, Any]:
        if not original:
            return {}
        twin = self._twins[id(original)] = {}
        if self._shared.issuperset(map(type, original)):
            twin.update(original)
            self._copy_values(twin)
        else:
            twin.update(zip(self._each(original), self._each(original.values()), strict=True))
        return twin

    def _copy_values(self, values: dict[Any, Any]) -> dict[Any, Any]:
        same = self._shared
        for key, value in values.items():
            if type(value) not in same:
                values[key] = self._copy(value)
        return values

    def _set(self, original: set[Any]) -> set[Any]:
        if self._shared.issuperset(map(type, original)):
            return original.copy()
        twin = self._twins[id(original)] = set()
        twin.update(self._each(original))
        return twin

    def _tuple(self, original: tuple[Any, ...]) -> tuple[Any, ...]:
        if self._shared.issuperset(map(type, original)):
            return original
        items = self._each(original)
        return original if _are_same(items, original) else tuple.__new__(type(original), items)

    def _struct(self, original: Struct) -> Struct:
        twin = self._twins[id(original)] = original.__copy__()  # type: ignore[attr-defined]
        for name, value in zip(twin.__struct_fields__, self._each(astuple(twin)), strict=True):
            force_setattr(twin, name, value)
        if hasattr(original, "__dict__"):
            vars(twin).update(self._copy_values(vars(original).copy()))
        return twin  # type: ignore[no-any-return]

    def _object(self, original: Any) -> Any:
        """By the protocol of `pickle`."""
        self._holders.append(original)
        reducer = copyreg.dispatch_table.get(type(original))
        recipe = reducer(original) if reducer else original.__reduce_ex__(4)
        twin = original if isinstance(recipe, str) else self._rebuild(original, *recipe)
        self._holders.pop()
        return twin

    def _rebuild(
        self,
        original: Any,
        make: Callable[..., Any],
        arguments: tuple[Any, ...],
        state: Any = None,
        items: Iterable[Any] | None = None,
        pairs: Iterable[tuple[Any, Any]] | None = None,
    ) -> Any:
        empty = self._copy(make)(*self._each(arguments))
        twin = self._twins.setdefault(id(original), empty)
        if twin is not empty:  # Its own arguments led back to it.
            return twin
        if state is not None:
            if len(self._holders) > self._deepest and _can_wait(type(twin)):
                self._unfilled.append((self._holders.copy(), twin, state))
            else:
                self._fill(twin, state)
        for item in items or ():
            twin.append(self._copy(item))
        for key, value in pairs or ():
            twin[self._copy(key)] = self._copy(value)
        return twin

    def _fill(self, twin: Any, state: Any) -> None:
        if hasattr(type(twin), "__setstate__"):
            twin.__setstate__(self._copy(state))
            return
        attributes, slots = state if isinstance(state, tuple) else (state, None)
        if attributes:
            vars(twin).update(self._copy_values(dict(attributes)))
        if slots:
            same, copy = self._shared, self._copy
            unguarded = type(twin).__setattr__ is _OBJECT.__setattr__
            assign = setattr if unguarded else _OBJECT.__setattr__  # The first is the quicker.
            for name, value in slots.items():
                assign(twin, name, value if type(value) in same else copy(value))

    def _array(self, original: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
        if original.dtype == object:
            twin = np.fromiter(self._each(original.flat), object, original.size)
            return twin.reshape(original.shape)
        owner = original.base.obj if isinstance(original.base, memoryview) else original.base
        if isinstance(owner, np.ndarray | bytearray):
            return self._view(original, owner)
        return original.copy(order="K") if original.flags.writeable else original

    def _view(self, original: np.ndarray[Any, Any], owner: Any) -> np.ndarray[Any, Any]:
        """The same window, on the copy of the memory that it looks at."""
        memory = self._copy(owner)
        if memory is owner or not original.size:
            return original
        before, after = np.asarray(memoryview(owner)), np.asarray(memoryview(memory))
        if not after.flags.forc or after.strides != before.strides:
            return original.copy()
        offset = original.ctypes.data - before.ctypes.data
        return np.ndarray(original.shape, original.dtype, after, offset, original.strides)

    def _random(self, original: Random) -> Random:
        twin = Random(self._seeds.getrandbits(64) if self._seeds else 0)
        if not self._seeds:
            twin.setstate(original.getstate())
        return twin

    def _future(self, original: Future[Any]) -> Future[Any]:
        return original if original.done() else self._object(original)

    def _builtin_method(self, original: Any) -> Any:
        owner = self._copy(original.__self__)
        return original if owner is original.__self__ else getattr(owner, original.__name__)

    def _partial(self, original: partial[Any]) -> Any:
        if original.keywords or vars(original):
            return self._object(original)
        function, *arguments = self._each((original.func, *original.args))
        return partial(function, *arguments)  # Quicker, and by far the commoner.

    def _cached_function(self, original: Any) -> Any:
        inner = original.__wrapped__
        if _is_global(original) or (twin := self._copy(inner)) is inner:
            return original
        return lru_cache(**original.cache_parameters())(twin)

    def _function(self, original: FunctionType) -> FunctionType:
        if not (original.__closure__ or _has_state(original)) or _is_global(original):
            return original
        cells = original.__closure__ or ()
        unseen = [cell for cell in cells if id(cell) not in self._twins]
        closure = tuple(self._twins.setdefault(id(cell), CellType()) for cell in cells)
        twin = FunctionType(original.__code__, original.__globals__, original.__name__, (), closure)
        self._twins[id(original)] = twin
        twin.__qualname__, twin.__annotations__ = original.__qualname__, original.__annotations__
        for name in ("__defaults__", "__kwdefaults__", "__dict__"):
            setattr(twin, name, self._copy(getattr(original, name)))
        for cell in unseen:
            if cell != CellType():  # It is empty until its variable is first set.
                self._twins[id(cell)].cell_contents = self._copy(cell.cell_contents)
        return twin

    def _class(self, original: type) -> type:
        """A class that was made in a function may keep a game's state, as a closure does."""
        if not any(map(_has_state, _local_members(original))):
            return original
        body = {
            name: member
            for name, member in vars(original).items()
            if name not in ("__dict__", "__weakref__", "_abc_impl")
            and not isinstance(member, MemberDescriptorType)
        }
        bases = tuple(self._each(original.__bases__))
        body["__qualname__"] = original.__qualname__
        empty = type(original)(original.__name__, bases, body)
        twin: type = self._twins.setdefault(id(original), empty)
        for name, member in body.items():
            if _is_written(name, member):
                setattr(twin, name, self._copy(member))
        return twin


def _is_shared(kind: type) -> bool:
    if getattr(kind, "__shared__", False) or issubclass(kind, (*CONSTANT, *DESCRIPTORS)):
        return True
    if kind.__module__.startswith("onnxruntime."):  # By name, since it is slow to import.
        return True
    options = getattr(kind, "__struct_config__", getattr(kind, "__dataclass_params__", None))
    return getattr(options, "frozen", False) and kind.__module__.startswith(OUR_PACKAGES)


def _can_wait(kind: type) -> bool:
    """Whether one can be put in a set or a dict while it is still empty."""
    return kind.__hash__ in (_OBJECT.__hash__, None)


def _are_same(twins: Iterable[object], originals: Iterable[object]) -> bool:
    return all(twin is original for twin, original in zip(twins, originals, strict=True))


def _is_global(function: Any) -> bool:
    module, names = sys.modules.get(function.__module__), function.__qualname__.split(".")
    return reduce(lambda holder, name: getattr(holder, name, None), names, module) is function


def _is_written(name: str, member: object) -> bool:
    """Whether a member of a class is its author's, and not Python's bookkeeping."""
    return isinstance(member, FunctionType) or not name.startswith(("__", "_abc_"))


def _local_members(kind: type) -> list[object]:
    if issubclass(kind, Struct | Enum | tuple):  # Messages are routed by their class.
        return []
    return [
        member
        for base in kind.__mro__
        if "<locals>" in base.__qualname__
        for name, member in vars(base).items()
        if _is_written(name, member) and not (is_dataclass(base) and name in DATACLASS_METHODS)
    ]


def _has_state(member: object) -> bool:
    match member:
        case FunctionType():
            captures = set(member.__code__.co_freevars) - {"__class__"}
            defaults = (*(member.__defaults__ or ()), *(member.__kwdefaults__ or {}).values())
            return bool(captures or vars(member)) or not PLAIN.issuperset(map(type, defaults))
        case staticmethod(__func__=inner) | classmethod(__func__=inner) | property(fget=inner):
            return _has_state(inner)
    return type(member) not in (*PLAIN, MemberDescriptorType)


def _explain(holders: list[object], error: Exception) -> str:
    """Blames the innermost holder that has a `copy_name`, such as an actor."""
    named = [each for each in holders if hasattr(type(each), "copy_name")]
    whose = named[-1].copy_name if named else "This"  # type: ignore[attr-defined]
    what = " in ".join(f"a {type(each).__name__}" for each in holders[:-3:-1]) or "something"
    return (
        f"{whose} cannot be copied, because of {what} ({error}). Leave that out with "
        "`__getstate__`, or keep it in a class marked `@protocol.copying.shared`"
    )
