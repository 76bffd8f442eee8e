"""How to fight each unit, and how to keep workers from it. Model-written, from common practice."""

from protocol.catalogue import Race

IN_BATTLE = {
    "ADEPT": "Keep units where the shades will land, and fight Adepts with armoured units.",
    "ARCHON": "Spread out against their splash, and shoot Archons from range.",
    "BANELING": "Split before contact, and put armoured units in front to soak the Banelings.",
    "BATTLECRUISER": "Take Battlecruisers on with massed anti-air, and kill them one at a time.",
    "BROODLORD": "Bring air units for the Brood Lords, or go round them: they are slow.",
    "CARRIER": "Shoot the Carriers themselves, one at a time, and not their Interceptors.",
    "COLOSSUS": "Bring air-to-air units for the Colossi, and come at them from two sides.",
    "CYCLONE": "Do not chase Cyclones: break the lock by leaving their sight, or surround them.",
    "DISRUPTOR": "Step back from each Nova, and attack while they recharge.",
    "GHOST": "Spread your casters against EMP, and hit Ghosts to break their Snipe.",
    "HIGHTEMPLAR": "Move out of each Storm at once, and attack when their energy is spent.",
    "HYDRALISK": "Hydralisks are frail: bring splash damage, and fight them off creep.",
    "IMMORTAL": "Send light units at the Immortals first, and keep armoured ones behind.",
    "LIBERATOR": "Stay out of the Liberator circles, and make them unsiege by going round.",
    "LURKERMP": "Never walk into burrowed Lurkers: outrange them with detection, or go round.",
    "MARAUDER": "You cannot run from Marauders: commit everything from an arc, or leave early.",
    "MARINE": "Bring splash damage for the Marines, and fight once their Stim has worn off.",
    "MUTALISK": "Keep your anti-air together and add splash. Do not chase Mutalisks.",
    "RAVAGER": "Keep moving to dodge the Biles, and shoot the Ravagers before the Roaches.",
    "ROACH": "Roaches have short range: take the wider arc, or hold a choke and outrange them.",
    "SIEGETANK": "Catch Siege Tanks unsieged, or come at them from two sides, spread out.",
    "STALKER": "Close in on Stalkers from two sides, and do not chase them as they step back.",
    "TEMPEST": "Do not stand under Tempest fire: close in with everything, or leave.",
    "THOR": "Surround Thors with cheap ground units, and spread any air units.",
    "ULTRALISK": "Fight Ultralisks at a choke, and step back between shots.",
    "VOIDRAY": "Back off while Void Rays are aligned, and fight them with light anti-air.",
    "WIDOWMINE": "Send one cheap unit ahead to set off the Mines, and bring detection.",
    "ZEALOT": "Fight Zealots at a choke, and step back between shots.",
    "ZERGLING": "Fight with your back to a wall, so that Zerglings cannot surround you.",
}
# Against these, bunching up a larger army is the mistake.
SPLASH = {"BANELING", "COLOSSUS", "DISRUPTOR", "HIGHTEMPLAR", "LURKERMP", "SIEGETANK", "WIDOWMINE"}
ANY_BATTLE = "Spread into an arc before the fight starts, and pull back as soon as it turns."

AT_HOME = {
    "ADEPT": "Leave a few units in each mineral line, and follow the shades, not the Adepts.",
    "BANELING": "Wall off your bases, and spread or run your workers as Banelings roll in.",
    "HELLION": "Block the way in with buildings and a unit. Never run workers in a line.",
    "LIBERATOR": "Pull workers out of the circle at once, and keep anti-air behind each base.",
    "LURKERMP": "Watch for Nydus Worms and drops, and run workers before the Lurkers burrow.",
    "REAPER": "Keep your first ranged unit at home, and pull back each hurt worker.",
    "WIDOWMINE": "Pull the mineral line as a Mine burrows, and leave one worker to set it off.",
    "ZEALOT": "Leave {guard} and a few units at the outer bases when you move out.",
    "ZERGLING": "Close your wall with a unit on hold position, and guard the outer bases.",
}
FROM_THE_AIR = "Put {anti_air} in each mineral line, and pull workers away as soon as it is hit."
UNSEEN = "Put {anti_air} at each base for detection as soon as cloak is possible."
PAST_THE_DEFENCE = "They got past {built}: keep a few units at home, and pull workers early."
ANY_RAID = "Watch the ways in with a spotter, keep a few units home, and pull workers early."

ANTI_AIR_STRUCTURE = {
    Race.PROTOSS: "PHOTONCANNON",
    Race.TERRAN: "MISSILETURRET",
    Race.ZERG: "SPORECRAWLER",
}
EARLY_ANTI_AIR = {
    Race.PROTOSS: ("STALKER", "PHOENIX"),
    Race.TERRAN: ("VIKINGFIGHTER", "CYCLONE"),
    Race.ZERG: ("QUEEN", "SPORECRAWLER"),
}
GUARD_STRUCTURE = {Race.PROTOSS: "SHIELDBATTERY", Race.TERRAN: "BUNKER", Race.ZERG: "SPINECRAWLER"}
DETECTOR = {Race.PROTOSS: "OBSERVER", Race.TERRAN: "RAVEN", Race.ZERG: "OVERSEER"}
DETECTION = {
    Race.PROTOSS: "an Observer",
    Race.TERRAN: "a Raven or a saved scan",
    Race.ZERG: "an Overseer",
}

AGAINST_ALL_INS = (
    "Scout their bases: few workers and no new town hall mean an attack. Then stop your own "
    "workers, add {guard}, and spend everything on units until it is held."
)
AGAINST_PROXIES = (
    "Send a worker to their main in the first minute: if a structure is missing, it is near you. "
    "Then hold off on expanding, add {guard}, and make units."
)
AGAINST_RUSHES = {
    "PHOTONCANNON": "Follow any early Probe in your base with a worker. Put four workers on each "
    "Cannon as it warps in; if one finishes, give that ground up and tech to outrange it.",
    "BUNKER": "Watch the edge of your natural, and pull workers to kill the SCV before the Bunker "
    "is finished.",
    "SPINECRAWLER": "Put four or five workers on each Spine Crawler before it is finished, and "
    "make units at once.",
}
