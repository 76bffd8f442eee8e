"""Upgrades that the build order does not list, once there is army enough to gain by them."""

from actors.plugins.behaviour import Behaviour
from actors.plugins.strategy.draft import Draft
from protocol.catalogue import PRODUCTS, UNITS, UPGRADES
from protocol.plan import Goal

GATEWAY_AND_ROBOTICS = "ZEALOT STALKER ADEPT IMMORTAL COLOSSUS ARCHON DARKTEMPLAR"
INFANTRY, VEHICLES = "MARINE MARAUDER GHOST", "SIEGETANK THOR HELLION HELLIONTANK CYCLONE"
MISSILE, MELEE = "ROACH RAVAGER HYDRALISK LURKERMP", "ZERGLING BANELING ULTRALISK"
# Each upgrade, or line of them, and the units that gain by it. The earlier are paid first.
GAINS = {
    "CHARGE": "ZEALOT",
    "EXTENDEDTHERMALLANCE": "COLOSSUS",
    "PROTOSSGROUNDWEAPONS": GATEWAY_AND_ROBOTICS,
    "PROTOSSAIRWEAPONS": "VOIDRAY CARRIER TEMPEST PHOENIX",
    "BLINKTECH": "STALKER",
    "PROTOSSGROUNDARMORS": GATEWAY_AND_ROBOTICS,
    "PROTOSSAIRARMORS": "VOIDRAY CARRIER TEMPEST PHOENIX",
    "STIMPACK": "MARINE MARAUDER",
    "SHIELDWALL": "MARINE",
    "PUNISHERGRENADES": "MARAUDER",
    "TERRANINFANTRYWEAPONS": INFANTRY,
    "TERRANINFANTRYARMORS": INFANTRY,
    "TERRANVEHICLEWEAPONS": VEHICLES,
    "TERRANSHIPWEAPONS": "BATTLECRUISER BANSHEE VIKINGFIGHTER LIBERATOR",
    "TERRANVEHICLEANDSHIPARMORS": f"{VEHICLES} BATTLECRUISER",
    "ZERGLINGMOVEMENTSPEED": "ZERGLING",
    "GLIALRECONSTITUTION": "ROACH",
    "EVOLVEGROOVEDSPINES": "HYDRALISK",
    "CENTRIFICALHOOKS": "BANELING",
    "CHITINOUSPLATING": "ULTRALISK",
    "ZERGMISSILEWEAPONS": MISSILE,
    "ZERGMELEEWEAPONS": MELEE,
    "ZERGGROUNDARMORS": f"{MISSILE} {MELEE}",
    "ZERGFLYERWEAPONS": "MUTALISK CORRUPTOR BROODLORD",
    "EVOLVEMUSCULARAUGMENTS": "HYDRALISK",
    "LURKERRANGE": "LURKERMP",
}
LINES = [
    (sorted(name for name in UPGRADES if name.partition("LEVEL")[0] == line), units.split())
    for line, units in GAINS.items()
]
PAYS_AT = 6  # The units that gain must cost this many times as much as it and its tech do.
FEWEST_WORKERS = 38
COUNTER_FROM = 100  # The supply at which the playbook may add research to the build.


class Research(Behaviour[Draft]):
    def act(self, draft: Draft) -> None:
        if draft.counter.upgrade and draft.snapshot.supply_used >= COUNTER_FROM:
            draft.goals.append(Goal(draft.counter.upgrade))
        counts, done = draft.counts, draft.snapshot.upgrades
        for levels, units in LINES if draft.snapshot.workers >= FEWEST_WORKERS else ():
            if gaining := sum([counts.get(name, 0) * UNITS[name].value for name in units]):
                level = next((name for name in levels if name not in done), None)
                if level and not counts[level]:
                    unbought = [PRODUCTS[n] for n in (*draft.needs(level), level) if not counts[n]]
                    if gaining >= PAYS_AT * sum(each.minerals + each.gas for each in unbought):
                        draft.goals.append(Goal(level))
