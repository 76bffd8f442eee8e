"""A way to play, as data: build order, army and timings."""

from msgspec import Struct


class Step(Struct, frozen=True, array_like=True):
    """From this much supply, have this many of a product. Earlier steps are paid first."""

    supply: int
    name: str
    number: int = 1


class Phase(Struct, frozen=True):
    name: str
    supply: int  # The phase begins here, and is never taken back.


class Build(Struct, frozen=True):
    name: str
    phases: tuple[Phase, ...]
    steps: tuple[Step, ...]
    workers: int  # The most that are ever made.
    mix: dict[str, float]  # Shares of the army's supply, against an enemy that we have not seen.
    answers: dict[str, dict[str, float]]  # The mix against air, armored and light enemies.
    guard: tuple[tuple[int, int], ...]  # By this second, this much army before anything else.
    attack_supply: int  # The army that attacks, if the odds are good.
    attack_odds: float
    retreat_odds: float


GATEWAY_ROBO = Build(
    name="gateway-robo",
    phases=(Phase("opening", 0), Phase("two bases", 36), Phase("three bases", 90)),
    steps=(
        Step(14, "PYLON"),
        Step(15, "GATEWAY"),
        Step(16, "ASSIMILATOR"),
        Step(19, "CYBERNETICSCORE"),
        Step(20, "NEXUS", 2),
        Step(21, "STALKER"),
        Step(22, "ASSIMILATOR", 2),
        Step(23, "WARPGATERESEARCH"),
        Step(26, "GATEWAY", 2),
        Step(27, "SHIELDBATTERY"),
        Step(31, "ROBOTICSFACILITY"),
        Step(36, "IMMORTAL"),
        Step(42, "GATEWAY", 3),
        Step(44, "OBSERVER"),
        Step(48, "ASSIMILATOR", 3),
        Step(52, "FORGE"),
        Step(54, "PROTOSSGROUNDWEAPONSLEVEL1"),
        Step(58, "TWILIGHTCOUNCIL"),
        Step(60, "CHARGE"),
        Step(62, "ASSIMILATOR", 4),
        Step(68, "NEXUS", 3),
        Step(74, "GATEWAY", 5),
        Step(80, "ROBOTICSFACILITY", 2),
        Step(84, "PROTOSSGROUNDWEAPONSLEVEL2"),
        Step(92, "ROBOTICSBAY"),
        Step(96, "ASSIMILATOR", 6),
        Step(100, "BLINKTECH"),
        Step(110, "EXTENDEDTHERMALLANCE"),
        Step(110, "GATEWAY", 7),
        Step(116, "OBSERVER", 2),
        Step(120, "PROTOSSGROUNDARMORSLEVEL1"),
        Step(140, "NEXUS", 4),
        Step(140, "PROTOSSGROUNDWEAPONSLEVEL3"),
        Step(150, "PROTOSSGROUNDARMORSLEVEL2"),
        Step(160, "ASSIMILATOR", 8),
        Step(170, "PROTOSSGROUNDARMORSLEVEL3"),
        Step(190, "PROTOSSSHIELDSLEVEL1"),
    ),
    workers=68,
    mix={"STALKER": 0.4, "ZEALOT": 0.25, "IMMORTAL": 0.25, "COLOSSUS": 0.1},
    answers={
        "air": {"STALKER": 1.0},
        "armored": {"IMMORTAL": 0.5, "STALKER": 0.25, "ZEALOT": 0.25},
        "light": {"ZEALOT": 0.35, "COLOSSUS": 0.3, "STALKER": 0.25, "IMMORTAL": 0.1},
    },
    guard=((150, 2), (180, 6), (240, 14), (300, 24), (360, 36), (420, 50)),
    attack_supply=60,
    attack_odds=1.4,
    retreat_odds=0.85,
)
