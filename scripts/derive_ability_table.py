"""Rebuild the simulator's wording: `python scripts/derive_ability_table.py NEW OLD`.

Bots read the names that the game gives to abilities and upgrades, and how each ability is aimed.
Only those that the catalogue's units have are kept. Both arguments are `.sc2rec` files: NEW of the
patch whose ids burnysc2 has, and OLD of one whose data gives the radii of effects.
"""

import json
import sys
from pathlib import Path

from google.protobuf.json_format import MessageToDict
from sc2.dicts.unit_abilities import UNIT_ABILITIES

from protocol.catalogue import UNITS, UPGRADES_BY_ID
from sc2sim.abilities.by_unit import GENERIC, abilities
from sc2sim.maps.recording import read_recording

TABLE = Path(__file__).parent.parent / "sc2sim" / "api" / "wording.jsonl"
KEPT = {
    "abilities": ("abilityId", "linkName", "buttonName", "friendlyName", "target", "castRange"),
    "upgrades": ("upgradeId", "name"),
    "effects": ("effectId", "name", "friendlyName", "radius"),
}


def main(new: Path, old: Path) -> None:
    data = read_recording(new).data
    had = {each.value for kind, own in UNIT_ABILITIES.items() if kind.name in UNITS for each in own}
    had |= {each.id for own in abilities().values() for each in own}
    had |= {GENERIC.get(each, each) for each in had}
    entries = {
        "abilities": [each for each in data.abilities if each.ability_id in had and each.available],
        "upgrades": [each for each in data.upgrades if each.upgrade_id in UPGRADES_BY_ID],
        "effects": [each for each in read_recording(old).data.effects if each.name],
    }
    rows = (
        {section: [{key: value for key, value in fields.items() if key in KEPT[section]}]}
        for section, listed in entries.items()
        for fields in map(MessageToDict, listed)
    )
    TABLE.write_text(
        "".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8", newline="\n"
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
