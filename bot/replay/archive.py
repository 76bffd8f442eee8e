"""The MPQ archive that holds a replay. No size that it claims is taken on trust."""

import bz2
import zlib
from io import BytesIO
from typing import Any

import mpyq

MOST_ENTRIES = 1024
DEFLATE, BZIP2 = b"\x02", b"\x10"


class Archive(mpyq.MPQArchive):  # type: ignore[misc]
    """Raises ValueError, among others, on anything that the game did not write."""

    def __init__(self, content: bytes) -> None:
        super().__init__(BytesIO(content), listfile=False)

    @property
    def preamble(self) -> bytes:
        return bytes(self.header["user_data_header"]["content"])

    def read_table(self, table_type: str) -> Any:
        if self.header[f"{table_type}_table_entries"] > MOST_ENTRIES:
            raise ValueError(f"the {table_type} table is too large")
        return super().read_table(table_type)

    def member(self, name: str, *, limit: int) -> bytes:
        """Empty if there is none. mpyq's own reader would unpack a member of any size."""
        entry = self.get_hash_table_entry(name)
        block = entry and self.block_table[entry.block_table_index]
        if not block or not block.flags & mpyq.MPQ_FILE_EXISTS:
            return b""
        if block.size > limit:
            raise ValueError(f"{name} is too large")
        self.file.seek(self.header["offset"] + block.offset)
        content: bytes = self.file.read(block.archived_size)
        if block.size > block.archived_size:
            unpacker = {DEFLATE: zlib.decompressobj, BZIP2: bz2.BZ2Decompressor}[content[:1]]
            content = unpacker().decompress(content[1:], block.size + 1)  # type: ignore[operator]
        if len(content) != block.size:
            raise ValueError(f"{name} is not the size that it claims")
        return content
