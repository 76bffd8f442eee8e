"""Probes fight when the army alone would lose a mineral line, and run when they would lose too."""

from actors.plugins.dispatch import Dispatch
from actors.plugins.strength import force_of
from actors.plugins.tactics.battlefield import Battlefield, nearest, within
from protocol.catalogue import Category
from protocol.odds import odds
from protocol.snapshot import Unit

ALARM_RADIUS = 9
LEASH = 13  # Once pulled, probes chase no further than this from their Nexus.
CANNON_RADIUS = 18
HELP_RADIUS = 16
SAFE_ODDS = 1.1
WANTED_ODDS = 1.5
HOPELESS_ODDS = 0.6
ON_A_CANNON = 4
WOUNDED = 10  # With no more life than this, a probe goes back to mining.
FLEE_RADIUS = 7


class Militia:
    def __init__(self, dispatch: Dispatch) -> None:
        self._dispatch = dispatch
        self._pulled: set[int] = set()

    def command(self, field: Battlefield, away: set[int]) -> set[int]:
        """Returns the tags of the probes that are not to mine."""
        pulled: set[int] = set()
        if field.intruders:
            probes = field.snapshot.ours(Category.WORKER)
            for hall in (hall for hall in field.halls if hall.ready):
                free = [unit for unit in probes if unit.tag not in away and unit.tag not in pulled]
                pulled |= self._defend(hall, within(CANNON_RADIUS, hall.pos, free), field)
        self._pulled = pulled
        return pulled

    def _defend(self, hall: Unit, probes: list[Unit], field: Battlefield) -> set[int]:
        radius = LEASH if any(probe.tag in self._pulled for probe in probes) else ALARM_RADIUS
        raiders = [u for u in within(radius, hall.pos, field.intruders) if not u.type.is_structure]
        if not raiders:
            return self._stop_cannons(hall, probes, field)
        guards = within(HELP_RADIUS, hall.pos, (*field.army, *field.defences))
        theirs = force_of(within(HELP_RADIUS, hall.pos, field.intruders))
        if odds(force_of(guards), theirs) >= SAFE_ODDS:
            return set()
        targets = [foe for foe in raiders if not (foe.type.flying or foe.hidden)]
        fit = [probe for probe in probes if probe.health + probe.shields > WOUNDED]
        refuges = [h for h in field.halls if h.ready and not within(LEASH, h.pos, field.intruders)]
        if refuges and (not targets or odds(force_of(guards + fit), theirs) < HOPELESS_ODDS):
            return self._flee(probes, raiders, nearest(hall.pos, refuges))
        pulled: list[Unit] = []
        for probe in self._best_defenders(fit, targets) if targets else ():
            self._dispatch.order(probe, "ATTACK", nearest(probe.pos, targets).pos)
            pulled.append(probe)
            if len(pulled) % 2 == 0 and odds(force_of(guards + pulled), theirs) >= WANTED_ODDS:
                break
        return {probe.tag for probe in pulled}

    def _stop_cannons(self, hall: Unit, probes: list[Unit], field: Battlefield) -> set[int]:
        near = within(CANNON_RADIUS, hall.pos, field.intruders)
        pulled: set[int] = set()
        for site in (foe for foe in near if foe.type.is_structure and not foe.ready):
            free = [probe for probe in probes if probe.tag not in pulled]
            for probe in self._best_defenders(free, [site])[:ON_A_CANNON]:
                self._dispatch.order(probe, "ATTACK", site.tag)
                pulled.add(probe.tag)
        return pulled

    def _flee(self, probes: list[Unit], raiders: list[Unit], refuge: Unit) -> set[int]:
        armed = [foe for foe in raiders if foe.type.hits_ground]
        fleeing = [probe for probe in probes if within(FLEE_RADIUS, probe.pos, armed)]
        for probe in fleeing:
            self._dispatch.order(probe, "MOVE", refuge.pos)
        return {probe.tag for probe in fleeing}

    def _best_defenders(self, probes: list[Unit], targets: list[Unit]) -> list[Unit]:
        """Those already fighting, then the nearest."""
        return sorted(
            probes,
            key=lambda unit: (unit.tag not in self._pulled, unit.pos.distance(targets[0].pos)),
        )
