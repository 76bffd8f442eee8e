"""Making the army that is wanted, with the structures, add-ons and upgrades that it calls for."""

from math import ceil

from protocol.catalogue import UNITS, UPGRADES, Category, Race
from sc2sim.opponents.builds import RaceBuilds
from sc2sim.opponents.buyer import Buyer
from sc2sim.opponents.composition import Composition, trained_as
from sc2sim.opponents.side import Side, value_of
from sc2sim.opponents.skill import Skill
from sc2sim.opponents.workshop import INCOME

SURPLUS = 300  # Minerals with nothing to spend them on.
EXCESS = 1.5  # How far past its share a kind may go, for want of anything better to make.
NEXT_ROUND = 500  # The price of the units about to be made, over which shares are reckoned.
ARMY_SHARE = 0.75  # Of its income.
WORTH_UPGRADING = 450  # The price of the units that gain, for each level.
RESEARCHED_AT_ONCE = 3
MOST_MAKERS = 16
WITH_ADDONS = ("BARRACKS", "FACTORY", "STARPORT")


class Recruiting:
    def __init__(
        self,
        side: Side,
        buyer: Buyer,
        composition: Composition,
        race_builds: RaceBuilds,
        skill: Skill,
    ) -> None:
        self._side, self._buyer, self._composition = side, buyer, composition
        self._race_builds, self._skill = race_builds, skill

    def train(self, *, anything: bool = False) -> None:
        """What is furthest behind its share, or with `anything` whatever can be had now."""
        side, player, workshop = self._side, self._side.player, self._buyer.workshop
        if side.army_supply >= self._skill.most_army or not player.can_feed(0.5):
            return
        shares = self._within_reach()
        if player.race is Race.ZERG and (anything or not shares):
            shares.setdefault("ZERGLING", 0.1)
        scale = (side.army_value + NEXT_ROUND) / (sum(shares.values()) or 1)
        while shares:
            name = min(shares, key=lambda n: (side.count(n) + 0.5) * UNITS[n].value / shares[n])
            kind, count = UNITS[name], side.count(name)
            dump = bool(kind.weapons) and (anything or workshop.minerals > SURPLUS / 2)
            plenty = count * kind.value > EXCESS * scale * shares[name] and not dump
            capped = count >= self._race_builds.most.get(name, 200)
            if plenty or capped or not (player.can_feed(max(1, kind.supply)) and self._make(name)):
                del shares[name]

    def research(self) -> None:
        side, buyer = self._side, self._buyer
        room = RESEARCHED_AT_ONCE + (len(side.workers) > 60) - len(side.player.researching)
        for line, users in self._race_builds.upgrades.items():
            name, level = self._next_in(line)
            if name and room > 0 and name not in side.player.researching:
                gaining = sum(value_of(side.units[user]) for user in users.split())
                if gaining >= WORTH_UPGRADING * level:
                    buyer.want(name)
                    room -= 1
        if len(side.workers) > 58 and side.count(self._race_builds.forge):
            buyer.want(self._race_builds.forge, 1 + self._skill.adapts)

    def add_on(self) -> None:
        """As many Tech Labs as the mix needs, and Reactors on the rest."""
        side, shares = self._side, self._composition.shares
        for maker in WITH_ADDONS if side.player.gas >= 50 else ():
            labs, reactors = side.count(f"{maker}TECHLAB"), side.count(f"{maker}REACTOR")
            if labs + reactors < side.player.tech[maker]:
                its = {n: share for n, share in shares.items() if UNITS[n].made_by[0] == maker}
                in_labs = sum(share for n, share in its.items() if UNITS[n].needs_techlab)
                if its:
                    wanted = ceil(side.player.tech[maker] * in_labs / sum(its.values()))
                    wanted = max(wanted, maker == "BARRACKS" and reactors > 0)  # For Stimpack.
                    self._buyer.make(f"{maker}{'TECHLAB' if labs < wanted else 'REACTOR'}")

    def add_makers(self, *, growing: bool, spare: float = 0) -> bool:
        """For its income if `growing`, and for `spare` minerals. Returns whether it has enough."""
        side = self._side
        makers = [unit for unit in side.structures if unit.kind.category is Category.PRODUCTION]
        needs = self._makers_needed()
        if not needs or len(makers) >= MOST_MAKERS:
            return True
        name = min(needs, key=lambda name: (side.count(name) + 0.5) / needs[name])
        filled = (side.count(name) + 0.5) / needs[name]
        rising = sum(not maker.ready for maker in makers) + len(side.plots)
        rich = spare >= SURPLUS and filled < 1.3 + spare / 1000
        if (rich or (growing and filled < 0.8)) and rising <= 1 + max(spare, 0) // SURPLUS:
            self._buyer.make(name)
        return filled >= 1.3

    def _makers_needed(self) -> dict[str, float]:
        """How many of each would spend its income."""
        income = ARMY_SHARE * INCOME * len(self._side.workers)
        shares, needs = self._within_reach(), dict[str, float]()
        for name, share in shares.items():
            kind = UNITS[trained_as(name)]
            if income and UNITS[maker := kind.made_by[0]].category is Category.PRODUCTION:
                # Warp Gates and Reactors are quicker.
                quicker = maker == "GATEWAY" or (maker in WITH_ADDONS and not kind.needs_techlab)
                rate = kind.value / kind.build_loops * (1.35 if quicker else 1)
                if kind.gas >= 100 and self._side.player.gas < 200:
                    rate *= 1.6  # More of them would stand idle for want of gas.
                needs[maker] = needs.get(maker, 0) + income * share / sum(shares.values()) / rate
        return needs

    def _within_reach(self) -> dict[str, float]:
        side = self._side
        return {
            name: share
            for name, share in self._composition.shares.items()
            if side.player.has((kind := UNITS[trained_as(name)]).requires)
            and (side.units[kind.made_by[0]] or kind.made_by[0] == "LARVA")
        }

    def _make(self, name: str) -> bool:
        """An Archon is made of the two templar with the least energy."""
        if name != "ARCHON":
            return self._buyer.make(name)
        side = self._side
        templar = [unit for unit in side.units["HIGHTEMPLAR"] if unit in side.army and unit.ready]
        kept = 2 * ("HIGHTEMPLAR" in self._composition.shares)
        if len(templar) >= kept + 2:
            self._buyer.workshop.merge(sorted(templar, key=lambda unit: unit.energy)[:2])
        elif side.count("HIGHTEMPLAR") < kept + 2:
            self._buyer.make("HIGHTEMPLAR")
        return False

    def _next_in(self, line: str) -> tuple[str | None, int]:
        """The upgrade of that name, or the next of its levels, unless it has them all."""
        player = self._side.player
        if line in UPGRADES:
            return None if line in player.upgrades or player.patch.upgrades[
                line
            ].absent else line, 1
        for level in range(1, self._skill.upgrade_levels + 1):
            if (name := f"{line}LEVEL{level}") not in player.upgrades:
                return name, 2 * level - 1
        return None, 0
