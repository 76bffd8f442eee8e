import pytest

from actors.config.folder import PACKAGED
from actors.config.preparsed import preparsed
from actors.config.yaml_file import ConfigError, parse_file, read_with_source, read_yaml
from actors.opponent.schema import PlaybookFile

OPENINGS = PACKAGED / "playbook" / "zerg-opening.yaml"


def test_the_table_holds_what_the_packaged_files_say():
    for path in PACKAGED.rglob("*.yaml"):
        content = path.read_bytes()
        _, values = parse_file(path, content)
        assert repr(preparsed(content)) == repr(values), "Run scripts/preparse_configs.py"


def test_a_copy_with_windows_line_endings_is_in_the_table():
    assert preparsed(OPENINGS.read_text("utf-8").replace("\n", "\r\n").encode())


def test_an_edited_copy_is_read_as_edited(tmp_path):
    path = tmp_path / OPENINGS.name
    path.write_bytes(OPENINGS.read_bytes().replace(b"race: zerg", b"race: terran"))
    assert read_yaml(path, PlaybookFile).race == "terran"


def test_a_complaint_about_a_preparsed_file_still_has_its_line():
    line = OPENINGS.read_text("utf-8").splitlines().index("race: zerg") + 1
    _, source = read_with_source(OPENINGS, PlaybookFile)
    with pytest.raises(ConfigError, match=f"zerg-opening.yaml, line {line}: "):
        source.convert(source.data["race"], int, ["race"])
