"""The `.xz` files that python-sc2 and ares-sc2 keep for their tests: three pickled API messages.

A pickle is a program, so none of its names is ever imported or called. Each message that it names
gets a stand-in that only keeps the bytes.
"""

import io
import lzma
import pickle
import pickletools
from pathlib import Path
from typing import Any, ClassVar

from google.protobuf.message import DecodeError, Message
from s2clientprotocol import common_pb2, data_pb2, raw_pb2, score_pb2
from s2clientprotocol import sc2api_pb2 as api

from sc2sim.maps.recording import Recording, RecordingError

LARGEST_PICKLE_MB = 8  # Unpacked. A map takes half of one.
# A map takes some 50 steps and no tuple. With more, a few bytes could ask for gigabytes or hours.
MOST_STEPS, MOST_TUPLES = 500, 8
# Some builds of protobuf leave the package out of a module's name.
MESSAGES = {
    (spelling, name): getattr(module, name)
    for module in (api, common_pb2, data_pb2, raw_pb2, score_pb2)
    for spelling in (module.__name__, module.__name__.removeprefix("s2clientprotocol."))
    for name in module.DESCRIPTOR.message_types_by_name
}
DAMAGE = (
    lzma.LZMAError, pickle.UnpicklingError, DecodeError, EOFError,
    ValueError, TypeError, LookupError, AttributeError, OverflowError,
)  # fmt: skip


class _StandIn:
    kind: ClassVar[type[Message]]

    def __setstate__(self, state: dict[str, bytes]) -> None:
        self.serialized = state["serialized"]


class _MessageUnpickler(pickle.Unpickler):
    def __init__(self, content: bytes, path: Path) -> None:
        super().__init__(io.BytesIO(content))
        self._path = path

    def find_class(self, module: str, name: str) -> type[_StandIn]:
        if (module, name) not in MESSAGES:
            raise RecordingError(
                f"{self._path} is refused: it names {f'{module}.{name}'[:80]!a}, "
                "and a map holds only s2clientprotocol messages"
            )
        return type(name, (_StandIn,), {"kind": MESSAGES[module, name]})


def read_pickle(path: Path) -> Recording:
    try:
        content = _unpacked(path)
        _check_steps(content)
        data, info, frame = _MessageUnpickler(content, path).load()
        return Recording(
            _answer(data, "data"),
            _answer(info, "game_info"),
            _answer(frame, "observation").observation,
        )
    except DAMAGE as error:
        raise RecordingError(
            f"{path} is not a readable map pickle of python-sc2 or ares-sc2"
        ) from error
    except OSError as error:
        raise RecordingError(f"Cannot read {path}: {error.strerror}") from error


def _unpacked(path: Path) -> bytes:
    limit = LARGEST_PICKLE_MB * 2**20
    with lzma.open(path) as file:
        content = file.read(limit + 1)
    if len(content) > limit:
        raise RecordingError(f"{path} is refused: it unpacks to more than {LARGEST_PICKLE_MB} MB")
    return content


def _check_steps(content: bytes) -> None:
    tuples = 0
    for number, (step, argument, _) in enumerate(pickletools.genops(content)):
        tuples += step.name.startswith("TUPLE")
        slot = argument if step.name.endswith("PUT") else 0
        if max(number, slot or 0) > MOST_STEPS or tuples > MOST_TUPLES:
            raise ValueError("too involved to be a map")


def _answer(stand_in: _StandIn, field: str) -> Any:
    """That field of a `Response`, which may have been kept with the response or without."""
    message = stand_in.kind.FromString(stand_in.serialized)
    if isinstance(message, api.Response) and message.HasField(field):  # type: ignore[arg-type]
        return getattr(message, field)
    if type(message) is not type(getattr(api.Response(), field)):
        raise ValueError(f"no {field}")
    return message
