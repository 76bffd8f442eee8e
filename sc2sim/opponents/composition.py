"""Which units an opponent wants: its build's, and the answers to what it has seen."""

from collections import Counter
from random import Random

from protocol.catalogue import UNITS, Category, missing_for
from sc2sim.opponents.builds import Answer, OpponentBuild, RaceBuilds
from sc2sim.opponents.intel import OpponentIntel
from sc2sim.opponents.omens import Omens
from sc2sim.opponents.side import Side
from sc2sim.opponents.skill import Skill

CORE = 4  # The kinds of a mix that come first. The tech for the rest waits for a large army.
LARGE = 150  # In supply.
WORTH_ANSWERING = 0.2  # A share of the enemy's army. Any flyer is.
LEAST_ARMY = 1200  # What is seen is weighed against at least this price: one unit says little.
# The share of its army that it gives to answers, for each share of the enemy's.
AGAINST_WALKERS, AGAINST_FLYERS = 0.5, 1.1
BROADENS_AT = 44  # With more workers, a build that keeps its mix adds the late one to it.
LEAST_KEPT = 0.15  # For its own mix.


class Composition:
    def __init__(
        self,
        side: Side,
        intel: OpponentIntel,
        omens: Omens,
        race_builds: RaceBuilds,
        build: OpponentBuild,
        skill: Skill,
        random: Random,
    ) -> None:
        self._side, self._intel, self._omens = side, intel, omens
        self._race_builds, self._build, self._skill = race_builds, build, skill
        mixes = race_builds.late_mixes
        self._late_mix = random.choice(mixes[1:]) if skill.adapts else mixes[0]
        self._answers = [(answer, random.choice(answer.make)) for answer in race_builds.answers]
        self._answer_to = {
            name: number
            for number, answer in enumerate(race_builds.answers)
            for name in answer.against.split()
        }
        self.shares: dict[str, float] = {}  # Of the army's price.
        self.to_unlock: list[str] = []  # The kinds whose tech is wanted, the most pressing first.
        self.air_value = 0.0  # Of the flyers that it has seen or expects.
        self.choose(committed=True)

    def choose(self, *, committed: bool, wary: bool = False) -> None:
        side, build = self._side, self._build
        moved_on = not (committed or build.keeps_mix) and len(side.workers) > min(
            36, build.workers + 4
        )
        mix = self._late_mix if moved_on else build.mix
        if build.keeps_mix and self._skill.adapts and len(side.workers) > BROADENS_AT:
            late = self._late_mix
            mix = late | {name: n / 2 + late.get(name, 0) for name, n in build.mix.items()}
        answers, wanted = self._answer_shares(committed=committed)
        kept = max(LEAST_KEPT, 1 - sum(answers.values()))
        parts = [(mix, kept / (1 + wary))] + [(self._race_builds.holding_mix, kept / 2)] * wary
        shares = self.shares = answers
        for numbers, share in parts:
            whole = sum(number * UNITS[name].value for name, number in numbers.items())
            for name, number in numbers.items():
                shares[name] = shares.get(name, 0) + share * number * UNITS[name].value / whole
        for name in list(self.shares):
            source = UNITS[UNITS[name].made_by[0]]
            if source.category is Category.ARMY and name != "ARCHON":
                self.shares.setdefault(source.name, self.shares[name] / 3)
        large = side.player.supply_used >= LARGE and self._skill.adapts
        self.to_unlock = [*wanted, *list(mix)[: None if large else CORE]]

    def _answer_shares(self, *, committed: bool) -> tuple[dict[str, float], list[str]]:
        """With the kinds whose tech it should get for them."""
        side, skill = self._side, self._skill
        theirs = Counter[str]()
        for name, number in self._intel.army().items():
            theirs[UNITS[name].base] += round(number * UNITS[name].value)
        for name, number in self._omens.expected.items():
            theirs[name] = max(theirs[name], number * UNITS[name].value)
        whole = max(theirs.total(), LEAST_ARMY)
        flyers = {name for name in theirs if UNITS[name].flying and UNITS[name].hits_ground}
        self.air_value = sum(theirs[name] for name in flyers)
        anti_air = self._race_builds.anti_air
        if not skill.adapts:
            answering = skill.judges and self.air_value > 0.25 * whole
            return ({anti_air: self.air_value / whole / 2}, [anti_air]) if answering else ({}, [])
        shares: dict[str, float] = {}
        wanted: list[str] = []
        called_for = Counter[int]()
        for name in sorted(theirs.keys() & self._answer_to.keys()):
            called_for[self._answer_to[name]] += theirs[name]
        for number, price in called_for.most_common():
            (answer, best), share = self._answers[number], price / whole
            airborne = _is_against_flyers(answer)
            if share < (WORTH_ANSWERING / 4 if airborne else WORTH_ANSWERING):
                continue
            if airborne:
                wanted[:0] = [answer.meanwhile] + [best] * (share >= WORTH_ANSWERING)
            elif len(side.workers) > 44:
                wanted.append(best)
            name = answer.meanwhile if missing_for(trained_as(best), side.owned()) else best
            weight = AGAINST_FLYERS if airborne else AGAINST_WALKERS / (1 + committed)
            # A stopgap against walkers is no better than the mix. One against flyers is needed.
            for each in (name, answer.meanwhile) if airborne else (name,) * (1 + (name == best)):
                shares[each] = shares.get(each, 0) + weight * share / 2
        return shares, wanted


def trained_as(name: str) -> str:
    """What must be trained to get it: an Archon is two templar."""
    return "HIGHTEMPLAR" if name == "ARCHON" else name


def _is_against_flyers(answer: Answer) -> bool:
    return UNITS[answer.against.split()[0]].flying
