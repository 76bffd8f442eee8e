"""Reading a log back."""

import json
from contextlib import closing

from actors.recording.files import LogReader


def read(path):
    """Its header, and its whole lines."""
    with closing(LogReader(path)) as reader:
        header, *lines = map(json.loads, b"".join(reader.chunks()).split(b"\n")[:-1])
    return header, lines


def entries(path, kind):
    return [entry for _, entry in read(path)[1] if entry["type"] == kind]
