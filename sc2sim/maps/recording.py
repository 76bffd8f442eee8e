"""`.sc2rec` files: what the game answered when asked for its data, its map and one frame."""

import gzip
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from google.protobuf.message import DecodeError
from s2clientprotocol import sc2api_pb2 as api

LENGTH = struct.Struct("<I")
LARGEST_RESPONSE = 64 * 2**20


class RecordingError(Exception):
    """A file cannot be read as a recording."""


class Recording(NamedTuple):
    data: api.ResponseData
    game_info: api.ResponseGameInfo
    observation: api.Observation


def read_recording(path: Path) -> Recording:
    try:
        data, info, frame = _responses(path)
    except (gzip.BadGzipFile, EOFError, zlib.error, struct.error, DecodeError, ValueError) as error:
        raise RecordingError(f"{path} is not a readable .sc2rec recording") from error
    except OSError as error:
        raise RecordingError(f"Cannot read {path}: {error.strerror}") from error
    if not (info.HasField("game_info") and frame.HasField("observation")):
        raise RecordingError(f"{path} does not hold a map and an observation")
    return Recording(data.data, info.game_info, frame.observation.observation)


def is_recording(path: Path) -> bool:
    try:
        read_recording(path)
    except RecordingError:
        return False
    return True


def packed(recording: Recording) -> bytes:
    """The content of its file."""
    responses = (
        api.Response(data=recording.data),
        api.Response(game_info=recording.game_info),
        api.Response(observation=api.ResponseObservation(observation=recording.observation)),
    )
    parts = (response.SerializeToString() for response in responses)
    return gzip.compress(b"".join(LENGTH.pack(len(part)) + part for part in parts), mtime=0)


def _responses(path: Path) -> Iterator[api.Response]:
    with gzip.open(path) as file:
        while header := file.read(LENGTH.size):
            (length,) = LENGTH.unpack(header)
            if length > LARGEST_RESPONSE:
                raise ValueError(length)
            response = api.Response()
            response.ParseFromString(file.read(length))
            yield response
