import sys

import pytest

from actors.plugins.modules import plugin_modules
from actors.plugins.schema import load_plugins

TACTICS = "from actors.plugins.tactics import Tactics\n"
OTHERS = ["spare.py", "json.py", "parts/__init__.py", "parts/b.py", "parts/spare.py", "loose/c.py"]


@pytest.mark.parametrize(
    ("code", "used"),
    [
        ("import json", []),
        ("def later():\n    import spare", ["spare.py"]),
        ("from parts import a", ["parts/__init__.py", "parts/a.py", "parts/b.py"]),
        ("def later():\n    from loose.c import thing", ["loose/c.py"]),
        ("def later():\n    importlib.import_module('spare')", ["spare.py"]),
        ("__import__('spa' + 're'.lower())", ["spare.py"]),
        ("def later():\n    from .. import spare", []),
    ],
)
def test_only_the_files_that_a_plugin_imports_are_used(tmp_path, monkeypatch, code, used):
    files = dict.fromkeys(OTHERS, "") | {
        "plugins.yaml": "tactics: mine:Tactics",
        "mine.py": TACTICS + code,
        "parts/a.py": "def later():\n    from . import a, b",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(sys, "path", sys.path[:])
    try:
        load_plugins(tmp_path / "plugins.yaml")

        assert set(plugin_modules(tmp_path / "plugins.yaml")) == {"mine.py", *used}
    finally:
        for name in ("mine", "spare", "parts", "parts.a"):
            sys.modules.pop(name, None)
