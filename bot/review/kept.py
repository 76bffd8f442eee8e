"""Reviews that are kept between runs, by their replay's content, their player and their rules."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec import Raw, Struct, json

from actors.storage.cache import Cache
from bot.replay.decode import Listing, decode, listing
from bot.replay.files import digest, read_file
from bot.review.copies import Course, SavedGame, course_of
from bot.review.goals import score
from bot.review.identity import Identity, PlayerError
from bot.review.report import GoalScore, PracticeGoal, Review
from bot.review.summary import ReviewSummary
from protocol.errors import WarroomError
from protocol.wording import printable

T = TypeVar("T")

FILE = "reviews-cache.sqlite"
OUTCOME, WHOLE, WITHOUT_ADVICE = "outcome", "whole", "without advice"


class Outcome(Struct):
    summary: ReviewSummary | None = None
    refusal: str = ""


class CacheEntry(NamedTuple):
    """The parts that are kept of one player's review of one game. With no cache, none is."""

    cache: Cache | None
    key: str
    game: SavedGame

    def has(self, part: str) -> bool:
        return self.cache is not None and self.cache.has(f"{self.key} {part}")

    def get(self, part: str, shape: type[T]) -> T | None:
        return self.cache.get(f"{self.key} {part}", shape) if self.cache else None

    def put(self, parts: dict[str, object]) -> None:
        """Unless the file has changed, when they may have been made from what it now holds."""
        with suppress(WarroomError):
            if self.cache and digest(read_file(self.game.path)) == self.game.digest:
                for part, value in parts.items():
                    self.cache.put(f"{self.key} {part}", value)


class GameReview:
    """A review without its `file` and `previous_goal`.

    Most runs need only the summary. The rest is read when it is wanted, or else made `again`.
    """

    def __init__(
        self, summary: ReviewSummary, entry: CacheEntry, again: Callable[[], Review]
    ) -> None:
        self.summary = summary
        self.notices: tuple[str, ...] = ()
        self._entry, self._again = entry, again
        self._made: dict[str, Review] = {}

    def take(self, review: Review, part: str) -> None:
        """One with notices, of something that went wrong, might come out otherwise next time."""
        self._made[part], self.notices = review, review.notices
        if not review.notices:
            self._entry.put({OUTCOME: Outcome(self.summary), part: review})

    def whole(self) -> Review:
        if found := self._found(WHOLE):
            return found
        self.take(self._again(), WHOLE)
        return self._made[WHOLE]

    def for_figures(self) -> Review:
        """Its advice may be missing."""
        return self._found(WITHOUT_ADVICE) or self.whole()

    def fields(self) -> dict[str, Raw]:
        kept = None if self._made else self._entry.get(WHOLE, dict[str, Raw])
        return kept or json.decode(json.encode(self.whole()), type=dict[str, Raw])

    def score(self, goal: PracticeGoal) -> GoalScore:
        part = digest(json.encode(goal))
        if (scored := self._entry.get(part, GoalScore)) is None:
            scored = score(goal, self.for_figures())
            self._entry.put({part: scored})
        return scored

    def _found(self, part: str) -> Review | None:
        return self._made.get(part) or self._entry.get(part, Review)


class KeptReviews:
    def __init__(self, cache: Cache, rules: str) -> None:
        self._cache, self._rules = cache, rules

    def saved(self, path: Path) -> SavedGame:
        """A file is read whole each time, since neither its size nor its date need change."""
        content = read_file(path)
        name = digest(content)
        return SavedGame(path, name, self._of(name, Listing, lambda: listing(content)))

    def course(self, game: SavedGame) -> Course:
        """Empty if the file cannot be decoded, which is reported in its turn."""
        with suppress(WarroomError):
            content = read_file(game.path)
            return self._of(f"{digest(content)} course", Course, lambda: course_of(decode(content)))
        return ()

    def entry(self, game: SavedGame, identity: Identity) -> CacheEntry:
        whose = identity.number_in(game.listing, game.path) or ascii(identity.named)
        return CacheEntry(self._cache, f"{self._rules} {game.digest} {whose}", game)

    def _of(self, name: str, shape: type[T], make: Callable[[], T]) -> T:
        key = f"{self._rules} {name}"
        if (value := self._cache.get(key, shape)) is None:
            self._cache.put(key, value := make())
        return value


def recalled(
    entry: CacheEntry, again: Callable[[], Review], *, advice: bool
) -> GameReview | PlayerError | None:
    if (outcome := entry.get(OUTCOME, Outcome)) is None:
        return None
    if outcome.summary is None:
        return PlayerError(outcome.refusal)
    return None if advice and not entry.has(WHOLE) else GameReview(outcome.summary, entry, again)


def remembered(
    made: Review | WarroomError, entry: CacheEntry, again: Callable[[], Review], *, advice: bool
) -> GameReview | WarroomError:
    """Of refusals, only those about the player: the others are quick, or may not recur."""
    if isinstance(made, WarroomError):
        if isinstance(made, PlayerError):
            entry.put({OUTCOME: Outcome(refusal=printable(str(made)))})
        return made
    review = GameReview(ReviewSummary.of(made, entry.game.listing), entry, again)
    review.take(made, WHOLE if advice else WITHOUT_ADVICE)
    return review
