"""Rebuild the catalogue's tables: `python scripts/derive_catalogue.py techtree.json`.

Health, sizes and prices come from a dump of the game's data in the sc2-techtree format, and the
tech tree from burnysc2. What neither holds is written out below. The tables are those of
patch 5.0.11: `patches.toml` says how the others differ from them.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

from sc2.dicts.unit_research_abilities import RESEARCH_INFO
from sc2.dicts.unit_train_build_abilities import TRAIN_INFO
from sc2.ids.unit_typeid import UnitTypeId

Row = dict[str, Any]

TABLES = Path(__file__).parent.parent / "protocol" / "catalogue"
LOOPS_PER_DATA_SECOND = 16  # The game's data is stated at "normal" speed.

CATEGORIES = {
    "worker": "PROBE SCV DRONE",
    "townhall": "NEXUS COMMANDCENTER ORBITALCOMMAND PLANETARYFORTRESS HATCHERY LAIR HIVE",
    "supply": "PYLON SUPPLYDEPOT OVERLORD OVERLORDTRANSPORT",
    "gas": "ASSIMILATOR REFINERY EXTRACTOR",
    "production": "GATEWAY WARPGATE ROBOTICSFACILITY STARGATE BARRACKS FACTORY STARPORT",
    "defence": """PHOTONCANNON SHIELDBATTERY BUNKER MISSILETURRET SENSORTOWER SPINECRAWLER
        SPORECRAWLER""",
    "tech": """FORGE CYBERNETICSCORE TWILIGHTCOUNCIL TEMPLARARCHIVE DARKSHRINE ROBOTICSBAY
        FLEETBEACON ENGINEERINGBAY ARMORY GHOSTACADEMY FUSIONCORE SPAWNINGPOOL EVOLUTIONCHAMBER
        ROACHWARREN BANELINGNEST HYDRALISKDEN LURKERDENMP SPIRE GREATERSPIRE INFESTATIONPIT
        ULTRALISKCAVERN NYDUSNETWORK NYDUSCANAL""",
    "addon": """TECHLAB REACTOR BARRACKSTECHLAB BARRACKSREACTOR FACTORYTECHLAB FACTORYREACTOR
        STARPORTTECHLAB STARPORTREACTOR""",
    "army": """ZEALOT STALKER SENTRY ADEPT HIGHTEMPLAR DARKTEMPLAR ARCHON IMMORTAL COLOSSUS
        DISRUPTOR PHOENIX VOIDRAY ORACLE TEMPEST CARRIER MOTHERSHIP MOTHERSHIPCORE MARINE MARAUDER
        REAPER GHOST HELLION HELLIONTANK WIDOWMINE SIEGETANK CYCLONE THOR VIKINGFIGHTER MEDIVAC
        LIBERATOR RAVEN BANSHEE BATTLECRUISER QUEEN ZERGLING BANELING ROACH RAVAGER HYDRALISK
        LURKERMP INFESTOR SWARMHOSTMP ULTRALISK MUTALISK CORRUPTOR BROODLORD VIPER""",
    "support": "OBSERVER WARPPRISM OVERSEER",
    "transient": """LARVA EGG BANELINGCOCOON RAVAGERCOCOON LURKERMPEGG BROODLORDCOCOON
        OVERLORDCOCOON TRANSPORTOVERLORDCOCOON MULE AUTOTURRET BROODLING LOCUSTMP CHANGELING
        INFESTORTERRAN CREEPTUMOR INTERCEPTOR ADEPTPHASESHIFT DISRUPTORPHASED ORACLESTASISTRAP""",
}
CATEGORY = {kind: category for category, kinds in CATEGORIES.items() for kind in kinds.split()}

FORMS_THE_DUMP_MISSES = {
    "REFINERYRICH": "REFINERY",
    "ASSIMILATORRICH": "ASSIMILATOR",
    "EXTRACTORRICH": "EXTRACTOR",
}
COUNTS_AS = {
    "ORBITALCOMMAND": ["COMMANDCENTER"],
    "PLANETARYFORTRESS": ["COMMANDCENTER"],
    "LAIR": ["HATCHERY"],
    "HIVE": ["LAIR", "HATCHERY"],
    "GREATERSPIRE": ["SPIRE"],
    "WARPGATE": ["GATEWAY"],
}
MORPHS = {
    "ORBITALCOMMAND", "PLANETARYFORTRESS", "LAIR", "HIVE", "GREATERSPIRE", "WARPGATE", "BANELING",
    "RAVAGER", "LURKERMP", "BROODLORD", "OVERSEER", "OVERLORDTRANSPORT",
}  # fmt: skip
DETECTORS = {"OBSERVER", "OVERSEER", "RAVEN", "PHOTONCANNON", "MISSILETURRET", "SPORECRAWLER"}
CAN_HIDE = {"DARKTEMPLAR", "OBSERVER", "BANSHEE", "GHOST", "WIDOWMINE", "LURKERMP", "MOTHERSHIP"}
TWO_BY_TWO = {
    "PYLON", "PHOTONCANNON", "SHIELDBATTERY", "DARKSHRINE", "SUPPLYDEPOT", "MISSILETURRET",
    "SPINECRAWLER", "SPORECRAWLER", "SPIRE", "GREATERSPIRE", "AUTOTURRET",
}  # fmt: skip
ONE_BY_ONE = {"SENSORTOWER", "CREEPTUMOR", "ORACLESTASISTRAP"}


def weapon(
    target: str, damage: float, attacks: int, reach: float, seconds: float, **bonus: float
) -> Row:
    bonuses = [{"against": name, "damage": extra} for name, extra in bonus.items()]
    return {
        "target_type": target,
        "damage_per_hit": damage,
        "attacks": attacks,
        "range": reach,
        "cooldown": seconds,
        "bonuses": bonuses,
    }


WEAPONS_THE_API_OMITS = {
    "VOIDRAY": [weapon("Any", 6, 1, 6, 0.5, Armored=4)],
    "CARRIER": [weapon("Any", 5, 16, 8, 3.0)],  # Eight interceptors with two guns each.
    "ORACLE": [weapon("Ground", 15, 1, 4, 0.86, Light=7)],
    "SENTRY": [weapon("Any", 6, 1, 5, 1.0)],
    "BANELING": [weapon("Ground", 16, 1, 0.25, 0.83, Light=19)],
    "BATTLECRUISER": [weapon("Ground", 8, 1, 6, 0.225), weapon("Air", 5, 1, 6, 0.225)],
}
RECIPES_BURNYSC2_OMITS = {
    "WARPGATE": {"made_by": ["GATEWAY"], "ability": "MORPH_WARPGATE"},
    "ARCHON": {"made_by": ["HIGHTEMPLAR", "DARKTEMPLAR"], "ability": "MORPH_ARCHON"},
    **{
        host + addon: {"made_by": [host], "ability": f"BUILD_{addon}_{host}"}
        for host in ("BARRACKS", "FACTORY", "STARPORT")
        for addon in ("TECHLAB", "REACTOR")
    },
}
CORRECTIONS = {
    "ARCHON": {"minerals": 0, "gas": 0, "build_loops": 192},
    "OVERLORDTRANSPORT": {"minerals": 25, "gas": 25, "value": 150, "gas_value": 25},
    "COLOSSUS": {"tall": True},
    "NYDUSCANAL": {"needs_creep": False},
    "MULE": {"minerals": 0, "value": 0},
    "AUTOTURRET": {"minerals": 0, "value": 0},
    # The dump has other upgrades under these ids. Two of them came in later patches.
    "TEMPESTGROUNDATTACKUPGRADE": {"build_loops": 2240},
    "INTERFERENCEMATRIX": {"minerals": 50, "gas": 50, "build_loops": 1280, "absent": True},
    "FRENZY": {"build_loops": 1440, "absent": True},
}
TITLES = {
    "LURKERMP": "Lurker",
    "LURKERDENMP": "Lurker Den",
    "SWARMHOSTMP": "Swarm Host",
    "LOCUSTMP": "Locust",
    "HELLIONTANK": "Hellbat",
    "VIKINGFIGHTER": "Viking",
    "NYDUSCANAL": "Nydus Worm",
    "TEMPLARARCHIVE": "Templar Archives",
    "WARPGATERESEARCH": "Warp Gate",
    "BLINKTECH": "Blink",
    "PSISTORMTECH": "Psionic Storm",
    "ADEPTPIERCINGATTACK": "Resonating Glaives",
    "DARKTEMPLARBLINKUPGRADE": "Shadow Stride",
    "PHOENIXRANGEUPGRADE": "Anion Pulse-Crystals",
    "VOIDRAYSPEEDUPGRADE": "Flux Vanes",
    "TEMPESTGROUNDATTACKUPGRADE": "Tectonic Destabilizers",
    "OBSERVERGRAVITICBOOSTER": "Gravitic Boosters",
    "SHIELDWALL": "Combat Shield",
    "PUNISHERGRENADES": "Concussive Shells",
    "HIGHCAPACITYBARRELS": "Infernal Pre-Igniter",
    "DRILLCLAWS": "Drilling Claws",
    "CYCLONELOCKONDAMAGEUPGRADE": "Mag-Field Accelerator",
    "BATTLECRUISERENABLESPECIALIZATIONS": "Weapon Refit",
    "LIBERATORAGRANGEUPGRADE": "Advanced Ballistics",
    "TERRANBUILDINGARMOR": "Neosteel Armor",
    "ZERGLINGMOVEMENTSPEED": "Metabolic Boost",
    "ZERGLINGATTACKSPEED": "Adrenal Glands",
    "CENTRIFICALHOOKS": "Centrifugal Hooks",
    "EVOLVEGROOVEDSPINES": "Grooved Spines",
    "EVOLVEMUSCULARAUGMENTS": "Muscular Augments",
    "OVERLORDSPEED": "Pneumatized Carapace",
    "LURKERRANGE": "Seismic Spines",
    "DIGGINGCLAWS": "Adaptive Talons",
    "FRENZY": "Nanomuscular Swell",
    "INTERFERENCEMATRIX": "Interference Matrix",
}
REWORDINGS = {
    r"^Zerg (\w+) Weapons": r"\1 Attacks",
    r"^Zerg (\w+) Armors": r"\1 Carapace",
    "Vehicle And Ship Armors": "Vehicle and Ship Plating",
    "Armors": "Armor",
    "^(Protoss|Terran|Zerg) ": "",
}


def title(name: str, camel_case: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", camel_case)
    for wording, as_players_say in REWORDINGS.items():
        words = re.sub(wording, as_players_say, words)
    return TITLES.get(name, words)


def recipe(kind: str) -> Row:
    ways = {
        maker.name: products[UnitTypeId[kind]]
        for maker, products in TRAIN_INFO.items()
        if UnitTypeId[kind] in products
    }
    if not ways:
        return RECIPES_BURNYSC2_OMITS.get(kind, {})
    warp = ways.pop("WARPGATE", None)
    way = next(iter(ways.values()))
    return {
        "made_by": list(ways),
        "ability": way["ability"].name,
        "warp_ability": warp and warp["ability"].name,
        "requires": "required_building" in way and way["required_building"].name,
        "needs_techlab": way.get("requires_techlab"),
    }


def footprint(base: str) -> int:
    if CATEGORY[base] == "townhall":
        return 5
    if base in TWO_BY_TWO or CATEGORY[base] == "addon":
        return 2
    return 1 if base in ONE_BY_ONE else 3


def unit_row(kind: str, dump: dict[str, Row]) -> Row | None:
    unit = dump[kind]
    base = kind
    if kind not in CATEGORY:
        base = FORMS_THE_DUMP_MISSES.get(kind) or UnitTypeId(unit.get("normal_mode", 0)).name
    if base not in CATEGORY or kind in {"GHOSTNOVA", "PYLONOVERCHARGED"}:
        return None
    made = recipe(kind) if CATEGORY[base] != "transient" else {}
    # The game's data prices a morph together with whatever it was made from.
    source = "DRONE" if recipe(base).get("made_by") == ["DRONE"] else None
    source = recipe(base)["made_by"][0] if base in MORPHS else source
    spent = dump[source] if source else {"minerals": 0, "gas": 0}
    row = {
        "id": unit["id"],
        "name": kind,
        "base": base,
        "title": title(base, dump[base]["name"]),
        "api_name": unit["name"],
        "race": unit["race"],
        "category": CATEGORY[base],
        "minerals": unit["minerals"] - spent["minerals"],
        "gas": unit["gas"] - spent["gas"],
        "value": unit["minerals"] + unit["gas"],
        "gas_value": unit["gas"],
        "build_loops": round(unit["time"]),
        "cargo_size": unit.get("cargo_size"),
        "supply": max(unit["supply"], 0),
        "supply_provided": int(max(-unit["supply"], 0)),
        "health": unit["max_health"],
        "shields": unit.get("max_shield"),
        "energy": unit.get("max_energy"),
        "start_energy": unit.get("start_energy"),
        "armor": unit["armor"],
        "radius": unit["radius"],
        "sight": unit["sight"],
        "speed": round(unit.get("speed", 0) / LOOPS_PER_DATA_SECOND, 5),
        "footprint": unit["is_structure"] and footprint(base),
        "attributes": [attribute.lower() for attribute in unit["attributes"]],
        "weapons": [
            weapon_row(w) for w in WEAPONS_THE_API_OMITS.get(kind, unit.get("weapons", []))
        ],
        "flying": unit.get("is_flying"),
        "detector": base in DETECTORS,
        "can_hide": base in CAN_HIDE,
        "needs_power": unit["needs_power"],
        "needs_creep": unit["needs_creep"],
        "morph": kind in MORPHS,
        "counts_as": COUNTS_AS.get(base),
    }
    return row | made | CORRECTIONS.get(kind, {})


def weapon_row(dumped: Row) -> Row:
    return {
        "ground": dumped["target_type"] != "Air",
        "air": dumped["target_type"] != "Ground",
        "damage": dumped["damage_per_hit"],
        "attacks": dumped["attacks"],
        "range": round(dumped["range"], 2),
        "cooldown": round(dumped["cooldown"] * LOOPS_PER_DATA_SECOND, 2),
        "bonus": {bonus["against"].lower(): bonus["damage"] for bonus in dumped["bonuses"]},
    }


def upgrade_rows(dump: dict[int, Row], units: dict[str, Row]) -> list[Row]:
    rows: dict[str, Row] = {}
    for place, upgrades in RESEARCH_INFO.items():
        for upgrade, way in upgrades.items():
            dumped = dump.get(upgrade.value)
            if not dumped or not dumped["cost"]["time"]:
                continue
            row = {
                "id": upgrade.value,
                "name": upgrade.name,
                "title": title(upgrade.name, dumped["name"]),
                "race": units[place.name]["race"],
                "minerals": dumped["cost"]["minerals"],
                "gas": dumped["cost"]["gas"],
                "build_loops": round(dumped["cost"]["time"]),
                "made_by": [],
                "ability": way["ability"].name,
                "requires": "required_building" in way and way["required_building"].name,
                "follows": "required_upgrade" in way and way["required_upgrade"].name,
            } | CORRECTIONS.get(upgrade.name, {})
            rows.setdefault(upgrade.name, row)["made_by"].append(place.name)
    return sorted(rows.values(), key=lambda row: row["id"])


def write(name: str, rows: list[Row]) -> None:
    lines = (json.dumps({key: value for key, value in row.items() if value}) for row in rows)
    (TABLES / name).write_text(
        "".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n"
    )


if __name__ == "__main__":
    techtree = json.loads(Path(sys.argv[1]).read_bytes())
    units = {UnitTypeId(unit["id"]).name: unit for unit in techtree["Unit"]}
    write("units.jsonl", [row for kind in units if (row := unit_row(kind, units))])
    write("upgrades.jsonl", upgrade_rows({u["id"]: u for u in techtree["Upgrade"]}, units))
