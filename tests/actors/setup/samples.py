"""A config folder with an extension that uses every part of `Setup`."""

import json

BELL = """
from actors.runtime import Context
from protocol.moments import Moment
from protocol.tick import Situation


class Bell:
    def __init__(self, at):
        self.at = at

    def receive(self, now: Situation, ctx: Context) -> None:
        if self.at is not None and now.loop >= self.at:
            self.at = None
            ctx.send(Moment("bell", now.loop, "The bell tolls.", game=now.game))


def install(setup):
    setup.role("raiding", duty="when to raid", latency_s=3)
    setup.moment("bell", role="raiding")
    setup.feature("clock", int, lambda now: now.loop)
    setup.directive("raid", bool, "send Zealots to their third base")
    setup.actor("bell", Bell, 220)
"""
RAIDER = {
    "name": "raider",
    "role": "raiding",
    "disposition": {"risk": "bold", "rule_following": "strict"},
    "persona": "Raid.",
    "rules": [
        {
            "when": {"moment": "bell", "clock": {"at_least": 220}},
            "then": {"raid": True},
            "why": "Go",
        },
        {"then": {"raid": False}, "why": "Too soon."},
    ],
}


def write_config(folder, code=BELL, listed="bell:install"):
    (folder / "advisors").mkdir(parents=True)
    (folder / "advisors/raider.yaml").write_text(json.dumps(RAIDER))
    (folder / "plugins.yaml").write_text(f"format: 1\nextensions: [{listed}]\n")
    if code:
        (folder / "bell.py").write_text(code)
    return folder


def install_package(site):
    """As pip leaves a package that offers the extension under the name `bells`."""
    files = {
        "belfry/__init__.py": BELL,
        "belfry/peal.txt": "Ding.",
        "belfry-1.dist-info/METADATA": "Name: belfry\nVersion: 1\n",
        "belfry-1.dist-info/entry_points.txt": "[warroom.extensions]\nbells = belfry:install\n",
    }
    files["belfry-1.dist-info/RECORD"] = "".join(f"{name},,\n" for name in files)
    for name, text in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text)
    return site
