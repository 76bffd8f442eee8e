"""The opponents are a yardstick, so they and all that they share with the bot are frozen."""

import ast
import json
from hashlib import sha256
from pathlib import Path

from ruamel.yaml import YAML

from sc2sim.launch import RULES_VERSION

ROOT = Path(__file__).parents[3]
FROZEN = ("sc2sim/opponents", "sc2sim/handling", "protocol/odds")
# By version of the rules. Add to these, and never change one.
DIGESTS = {3: "903ec931b719aada", 4: "d70bcb6633701845"}


def outline(node):
    """A syntax tree without docstrings, or the empty fields that differ between Pythons."""
    if isinstance(node, list):
        return [outline(each) for each in node if not is_docstring(each)]
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = sorted((name, each) for name, each in ast.iter_fields(node) if each not in (None, []))
    return [type(node).__name__, {name: outline(each) for name, each in fields}]


def is_docstring(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


READERS = {
    ".py": lambda text: outline(ast.parse(text)),
    ".yaml": YAML(typ="safe", pure=True).load,
    ".json": json.loads,
}


def digest_of(root):
    meanings = {
        path.relative_to(root).as_posix(): READERS[path.suffix](path.read_text("utf-8"))
        for folder in FROZEN
        for path in (root / folder).rglob("*")
        if path.suffix in READERS
    }
    return sha256(json.dumps(sorted(meanings.items())).encode()).hexdigest()[:16]


def test_the_opponents_are_as_they_were_frozen():
    digest = digest_of(ROOT)
    assert DIGESTS.get(RULES_VERSION) == digest, (
        f"One of {', '.join(FROZEN)} has changed, so results are no longer comparable. Undo that, "
        f"or raise RULES_VERSION in sc2sim/launch.py and add its digest here: {digest}"
    )


def test_the_digest_follows_meaning_and_not_layout(tmp_path):
    (folder := tmp_path / FROZEN[0]).mkdir(parents=True)

    def digest(code, builds):
        (folder / "army.py").write_bytes(code)
        (folder / "builds.yaml").write_bytes(builds)
        return digest_of(tmp_path)

    plain = digest(b"odds = max(1, 2)\n", b"mix: {A: 1}\n")
    assert plain == digest(b'"""Odds."""\r\nodds = max(  # Why.\r\n1, 2,\r\n)', b"mix:\r\n  A: 1")
    assert plain != digest(b"odds = max(0, 2)\n", b"mix: {A: 1}\n")
    assert plain != digest(b"odds = max(1, 2)\n", b"mix: {A: 2}\n")
