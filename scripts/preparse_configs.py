"""Writes `actors/config/preparsed.msgpack`. Run it after editing a YAML file in `configs/`.

uv run python scripts/preparse_configs.py
"""

from msgspec import msgpack

from actors.config.folder import PACKAGED
from actors.config.preparsed import TABLE, digest
from actors.config.yaml_file import parse_file


def main() -> None:
    files = {path: path.read_bytes() for path in PACKAGED.rglob("*.yaml")}
    table = {digest(content): parse_file(path, content)[1] for path, content in files.items()}
    TABLE.write_bytes(msgpack.encode(dict(sorted(table.items()))))


if __name__ == "__main__":
    main()
