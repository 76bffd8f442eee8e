"""The packaged configs, parsed ahead by `scripts/preparse_configs.py`: YAML is slow to read.

A file is known by its content, so a copy is found too, and an edited one is parsed as usual.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from msgspec import Raw, msgpack

TABLE = Path(__file__).with_name("preparsed.msgpack")


def preparsed(content: bytes) -> Any:
    """The values in a file with this content, or None if it is not in the table."""
    found = _table().get(digest(content))
    return None if found is None else msgpack.decode(found)


def digest(content: bytes) -> str:
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()


@cache
def _table() -> dict[str, Raw]:
    return msgpack.decode(TABLE.read_bytes(), type=dict[str, Raw])
