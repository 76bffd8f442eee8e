"""Answers to threats, which cannot wait for the build order."""

from actors.analysis.measures import threatens_cloak
from actors.plugins.behaviour import Behaviour
from actors.plugins.strategy.army_mix import trait
from actors.plugins.strategy.draft import Draft
from actors.plugins.strategy.growth import FULL_BASE, short_of_fields
from actors.plugins.strategy.threats import BUNKER_WORTH, beaten
from protocol.catalogue import UNITS, UPGRADES, Category
from protocol.clock import seconds
from protocol.plan import Goal
from protocol.playbook import Style
from protocol.strategy import MADE_AS

HUNTERS = 3
RAIDERS = ("ORACLE", "BANSHEE", "MUTALISK", "DARKSHRINE", "DARKTEMPLAR")
TOWERS = 3
FIRST_WORKERS, WORKERS_A_SECOND = 6, 0.1  # The fewest that an undisturbed opening has.
WORKERS_A_DEFENCE = 9
SPARE_MINERALS = 250
GUARD_AGAINST = {Style.GREEDY: 0.6, Style.PRESSURE: 1.2}
ARMING = (Category.ARMY, Category.GAS, Category.ADDON)


class Detection(Behaviour[Draft]):
    def act(self, draft: Draft) -> None:
        data, seen = self.race_data, draft.intel.first_seen
        if data.tower and not seen.keys().isdisjoint(RAIDERS):
            draft.urgent.append(Goal(data.tower, min(TOWERS, len(draft.halls))))
        if any(map(threatens_cloak, seen)):
            draft.urgent.append(data.detector)
        elif not data.tower and data.detector.name in draft.counter.units:
            draft.urgent.append(Goal(data.detector.name))


class AntiAir(Behaviour[Draft]):
    """Once they have flyers that fight, the tech for the build's answer cannot wait."""

    def act(self, draft: Draft) -> None:
        answer = draft.build.answers.get("air")
        if answer and any(trait(UNITS[name]) == "air" for name in draft.threats.their_army):
            name = max(answer, key=answer.__getitem__)
            draft.urgent.append(Goal(MADE_AS.get(name, name)))


class Hunters(Behaviour[Draft]):
    """The last structure may be where nothing that walks can reach."""

    def act(self, draft: Draft) -> None:
        if beaten(draft.intel):
            draft.urgent.append(Goal(self.race_data.hunter, HUNTERS))


class Defence(Behaviour[Draft]):
    """The army comes first while short of the guard. Under pressure, little else is bought."""

    def act(self, draft: Draft) -> None:
        data, threats, named = self.race_data, draft.threats, draft.counter.build
        if threats.rushed:
            depots = [*self.wall.pieces.values()].count(UNITS[data.supply].footprint)
            draft.urgent[:0] = (*data.against_a_rush, Goal(data.supply, depots))
            draft.goals = [g for g in draft.goals if g.name != data.townhall or g.number < 3]
        if threats.pressed:
            draft.goals = self._arming(draft)
        elif named and UNITS[named].category is Category.DEFENCE and len(draft.halls) > 1:
            draft.goals.insert(0, Goal(named))
        draft.army_first = threats.pressed or threats.army < _guard(draft)
        if draft.army_first and not threats.pressed:  # Upgrades are part of an army.
            draft.urgent += [
                g for g in draft.goals if g.name in UPGRADES and len(draft.needs(g.name)) < 2
            ]
        if draft.army_first and all(map(draft.needs, draft.mix)):
            draft.mix[data.first_unit] = 1

    def _arming(self, draft: Draft) -> list[Goal]:
        snapshot, data = draft.snapshot, self.race_data
        defences = min(data.most_static_defence, snapshot.workers // WORKERS_A_DEFENCE)
        if data.static_defence == "BUNKER":  # An empty one is worth nothing.
            defences = min(defences, 1 + draft.counts["MARINE"] // BUNKER_WORTH)
        goals = [Goal(data.townhall), Goal(data.static_defence, defences)]
        goals.append(Goal(data.production, round(snapshot.workers / data.workers_a_producer)))
        rich = snapshot.minerals > SPARE_MINERALS
        for goal in draft.goals:
            if goal.name == data.townhall:
                many = snapshot.workers > 2 * FULL_BASE and short_of_fields(snapshot)
                if not draft.threats.invaded and (many or snapshot.minerals > 2 * SPARE_MINERALS):
                    goals.append(goal)
            elif rich or (self._arms(goal.name) and not draft.needs(goal.name)):
                goals.append(goal)
        return goals

    def _arms(self, name: str) -> bool:
        """Research in a structure that stands is cheap for what it brings. New tech is not."""
        if name in UNITS:
            return UNITS[name].category in ARMING or Goal(name) in self.race_data.against_a_rush
        return "LEVEL" not in name


def _guard(draft: Draft) -> float:
    """The army to have by now. Less will do against an opponent who is building none."""
    now, read = seconds(draft.snapshot.loop), draft.intel.read
    due: float = max(
        (army for second, army in draft.build.guard.items() if second <= now), default=0
    )
    expected = min(draft.build.workers, FIRST_WORKERS + WORKERS_A_SECOND * now)
    due *= min(1, draft.snapshot.workers / max(1, expected)) ** 2  # It was meant for those.
    return due * GUARD_AGAINST.get(read.style, 1) if read.confident else due
