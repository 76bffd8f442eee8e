"""Reviews that are kept between runs, by their replay's content, their player and their rules."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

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


class Outcome(Struct):
    summary: ReviewSummary | None = None
    refusal: str = ""


class FreshReview:
    """One game's review, without its `file` and `previous_goal`."""

    def __init__(self, review: Review, game: SavedGame) -> None:
        self.whole = review
        self.summary = ReviewSummary.of(review, game.listing)
        self.notices = review.notices

    def fields(self) -> dict[str, Raw]:
        return json.decode(json.encode(self.whole), type=dict[str, Raw])

    def score(self, goal: PracticeGoal) -> GoalScore:
        return score(goal, self.whole)


class KeptReview:
    """As `FreshReview`. Most runs need only its summary, so the rest is read when it is wanted."""

    notices = ()

    def __init__(
        self, summary: ReviewSummary, cache: Cache, key: str, again: Callable[[], Review]
    ) -> None:
        self.summary = summary
        self._cache, self._key, self._again = cache, key, again

    @property
    def whole(self) -> Review:
        return _kept(self._cache, f"{self._key} whole", Review, self._again)

    def fields(self) -> dict[str, Raw]:
        kept = self._cache.get(f"{self._key} whole", dict[str, Raw])
        return kept or json.decode(json.encode(self.whole), type=dict[str, Raw])

    def score(self, goal: PracticeGoal) -> GoalScore:
        key = f"{self._key} {digest(json.encode(goal))}"
        return _kept(self._cache, key, GoalScore, lambda: score(goal, self.whole))


class KeptReviews:
    def __init__(self, cache: Cache, rules: str) -> None:
        self._cache, self._rules = cache, rules

    def saved(self, path: Path) -> SavedGame:
        """A file is read whole each time, since neither its size nor its date need change."""
        content = read_file(path)
        key = f"{self._rules} {(name := digest(content))} listing"
        return SavedGame(path, name, _kept(self._cache, key, Listing, lambda: listing(content)))

    def course(self, game: SavedGame) -> Course:
        """Empty if the file cannot be decoded, which is reported in its turn."""
        with suppress(WarroomError):
            key = f"{self._rules} {game.digest} course"
            return _kept(self._cache, key, Course, lambda: course_of(decode(read_file(game.path))))
        return ()

    def find(
        self, game: SavedGame, identity: Identity, again: Callable[[], Review]
    ) -> KeptReview | PlayerError | None:
        key = self._key(game, identity)
        if outcome := self._cache.get(key, Outcome):
            if outcome.summary:
                return KeptReview(outcome.summary, self._cache, key, again)
            return PlayerError(outcome.refusal)
        return None

    def keep(self, game: SavedGame, identity: Identity, result: FreshReview | WarroomError) -> None:
        """Unless it might come out otherwise another time, or is of a file that has changed."""
        key = self._key(game, identity)
        if isinstance(result, PlayerError) and _is_unchanged(game):
            self._cache.put(key, Outcome(refusal=printable(str(result))))
        elif isinstance(result, FreshReview) and not result.notices and _is_unchanged(game):
            self._cache.put(key, Outcome(result.summary))
            self._cache.put(f"{key} whole", result.whole)

    def _key(self, game: SavedGame, identity: Identity) -> str:
        whose = identity.number_in(game.listing, game.path) or ascii(identity.named)
        return f"{self._rules} {game.digest} {whose}"


def _kept(cache: Cache, key: str, shape: type[T], make: Callable[[], T]) -> T:
    if (value := cache.get(key, shape)) is None:
        cache.put(key, value := make())
    return value


def _is_unchanged(game: SavedGame) -> bool:
    with suppress(WarroomError):
        return digest(read_file(game.path)) == game.digest
    return False
