"""Finding positions: a seeded game is played with no advice, and copied where questions come up."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from msgspec import structs

from actors.advisors.schema import AdvisorFile, Limits
from actors.room import Room
from actors.trust.ledger import Learned
from actors.wiring import RoomConfig
from bot.drill.judge import fitted_judge
from bot.drill.results import standing_at
from bot.game.direct import DirectMatch
from bot.game.options import Match
from protocol.clock import seconds
from protocol.consultation import Question
from protocol.game import GameStarted
from protocol.playbook import OpponentRead

DECIDED = 0.03  # With a chance this near to 0 or 1, no answer can gain or lose much.
# In a game an advisor says the same again. Heard once, a plan is paid for and then dropped.
TIMES_AS_LONG = 4


class Scene(NamedTuple):
    """A position that can be played on. `game` is a copy, at the tick after the question."""

    start: GameStarted
    reads: tuple[OpponentRead, ...]
    question: Question
    chance: float
    game: DirectMatch


class Kind(NamedTuple):
    role: str
    phase: str
    standing: str


class SilentGame:
    """The router asks, and nobody answers. So its questions do not depend on who is drilled."""

    def __init__(self, match: Match, config: RoomConfig, advisors: Iterable[AdvisorFile]) -> None:
        silent = {each.role: _silenced(each) for each in advisors}
        config = replace(
            config,
            advisors=tuple(silent[role] for role in sorted(silent)),
            model=None,
            learned=Learned(),
            frozen=True,
        )
        self._last_s = match.limit_s
        self._starts: list[GameStarted] = []
        self._reads: list[OpponentRead] = []
        self._asked: list[Question] = []
        endless = replace(match, max_minutes=24 * 60)  # No rollout is cut off as a tie.
        self.game = DirectMatch(endless, config, self._observe)

    def scenes(self, wanted: Callable[[Question, float], bool]) -> Iterator[Scene]:
        """`wanted` is given each question and our chance then, since a copy takes time."""
        game, judge = self.game, fitted_judge()
        while not game.over and seconds(game.loop) <= self._last_s:
            game.step()
            asked, self._asked[:] = self._asked[:], ()
            for question in asked:
                chance = judge.chance_in(game)
                if wanted(question, chance):
                    yield Scene(self._starts[0], tuple(self._reads), question, chance, game.copy())

    def pick(self, number: int) -> list[Scene]:
        """At most this many, as unlike as the game allows in role, phase and standing."""
        random = Random(f"positions {self.game.match.seed}")
        seen: Counter[Kind] = Counter()

        def wanted(question: Question, chance: float) -> bool:
            """Each question of a kind is as likely as any other to be the one kept."""
            if not DECIDED < chance < 1 - DECIDED:
                return False
            seen[kind := _kind(question, chance)] += 1
            return random.randrange(seen[kind]) == 0

        kept = {_kind(each.question, each.chance): each for each in self.scenes(wanted)}
        kinds = random.sample(list(kept), len(kept))
        return [kept[kind] for kind in spread(kinds, number)]

    def _observe(self, room: Room) -> None:
        room.roles = tuple(
            structs.replace(role, lifetime_loops=TIMES_AS_LONG * role.lifetime_loops)
            for role in room.roles
        )
        room.subscribe(GameStarted, self._starts.append)
        room.subscribe(OpponentRead, self._reads.append)
        room.subscribe(Question, self._asked.append)


def spread(kinds: Sequence[Kind], number: int) -> list[Kind]:
    """Each next one is of the rarest role so far, and then of the rarest phase and standing."""
    left = list(kinds)
    chosen: list[Kind] = []
    taken: Counter[tuple[int, str]] = Counter()

    def sameness(kind: Kind) -> tuple[int, int]:
        role, *others = (taken[each] for each in enumerate(kind))
        return role, sum(others)

    while left and len(chosen) < number:
        chosen.append(kind := min(left, key=sameness))
        left.remove(kind)
        taken.update(enumerate(kind))
    return chosen


def _kind(question: Question, chance: float) -> Kind:
    return Kind(question.subject.role, question.features.phase, standing_at(chance))


def _silenced(advisor: AdvisorFile) -> AdvisorFile:
    name = f"nobody-{advisor.role}"
    return structs.replace(advisor, name=name, rules=(), flaws=(), limits=Limits())
