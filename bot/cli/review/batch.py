"""From files to reviews: each game once, as the right player, and each scoring the goal before."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from bot.cli.review.progress import counting
from bot.cli.terminal import console, plain
from bot.replay.files import load, map_files
from bot.review.copies import SavedGame, by_game
from bot.review.goals_file import GoalHistory, GoalSet, GoalsFile
from bot.review.identity import Identity, UnknownPlayerError, commonest, key, player_list
from bot.review.kept import GameReview, KeptReviews, recalled, remembered
from bot.review.report import GoalScore, RefusedReplay, Review
from bot.review.summary import ReviewSummary
from protocol.errors import WarroomError
from protocol.wording import printable

Reviewer = Callable[[Identity, bool, Path], Review]  # With the coach's advice, or without.


class Copy(RefusedReplay, frozen=True):
    same_as: str


class ReviewedFile(NamedTuple):
    path: Path
    summary: ReviewSummary
    previous_goal: GoalScore | None
    result: GameReview

    def review(self) -> Review:
        return replace(
            self.result.whole(), file=name_of(self.path), previous_goal=self.previous_goal
        )

    def json(self) -> dict[str, object]:
        own = {"file": name_of(self.path), "previous_goal": self.previous_goal}
        return {**self.result.fields(), **own}


class Batch:
    """The replays `beside` only help to tell who "I" am."""

    def __init__(
        self,
        files: Sequence[Path],
        kept: KeptReviews,
        identity: Identity,
        *,
        beside: Sequence[Path] = (),
        bar: bool,
    ) -> None:
        self._kept, self._bar = kept, bar
        self._files: dict[Path, SavedGame | RefusedReplay] = {}
        paths = list(dict.fromkeys((*files, *beside)))
        read = dict(counting(map_files(kept.saved, paths, jobs=1), len(paths), "Reading", bar=bar))
        saved = [each for each in read.values() if isinstance(each, SavedGame)]
        games = by_game(saved, kept.course)
        usual = commonest(first.listing for first, *_ in games)
        self.identity = Identity(identity.named, identity.remembered, usual)
        for path in files:
            found = read[path]
            self._files[path] = found if isinstance(found, SavedGame) else _refused(path, found)
        for copies in games:
            self._keep_the_best([each for each in copies if each.path in self._files])

    def ask_who_i_am(self, data: Path) -> None:
        """If nothing else tells, and there is a person to answer."""
        first = next((each for each in self._files.values() if isinstance(each, SavedGame)), None)
        if first is None or self.identity.commonest or not _is_a_person():
            return
        try:
            replay = load(first.path)
            self.identity.among(replay, first.path)
        except UnknownPlayerError:
            from rich.prompt import Prompt

            question = plain(f"Which player are you, {player_list(replay)}?")
            choices = [str(player.id) for player in replay.players]
            errors = console(stderr=True)
            chosen = int(Prompt.ask(question, choices=choices, show_choices=False, console=errors))
            other = key(replay.opponent(chosen))
            with GoalsFile.edited(data) as memory:
                memory.me = [each for each in memory.me if each != other]
                memory.me.append(key(replay.player(chosen)))
            self.identity = Identity(remembered=tuple(memory.me))
        except WarroomError:
            pass  # It is reported in its turn.

    def sort(self) -> None:
        """Oldest first, so that each game scores the goal of the one before."""
        games = [each for each in self._files.values() if isinstance(each, SavedGame)]
        games.sort(key=lambda game: game.listing.played)
        self._files = {game.path: game for game in games} | self._files

    def reviews(
        self,
        reviewer: Reviewer,
        goals: GoalHistory,
        *,
        jobs: int | None,
        advice: bool,
        by_model: bool,
    ) -> Iterator[ReviewedFile | RefusedReplay]:
        """One for each file. Without `advice`, it is left until a whole review is asked for."""
        entries = {
            path: self._kept.entry(game, self.identity)
            for path, game in self._files.items()
            if isinstance(game, SavedGame)
        }
        if by_model:  # Its wording is neither kept, nor replaced by what is.
            entries = {path: entry._replace(cache=None) for path, entry in entries.items()}
        again = {path: partial(reviewer, self.identity, True, path) for path in entries}
        known = {path: recalled(entries[path], again[path], advice=advice) for path in entries}
        missing = [path for path in known if known[path] is None]
        work = partial(reviewer, self.identity, advice)
        with closing(map_files(work, missing, jobs=jobs, on_threads=by_model)) as made:
            files = counting(self._files.items(), len(self._files), "Reviewing", bar=self._bar)
            for path, game in files:
                if isinstance(game, RefusedReplay):
                    yield game
                    continue
                result = known.pop(path) or remembered(
                    next(made)[1], entries[path], again[path], advice=advice
                )
                if isinstance(result, WarroomError):
                    yield _refused(path, result)
                else:
                    yield _followed_up(path, result, goals)

    def _keep_the_best(self, copies: list[SavedGame]) -> None:
        """A replay in the opponent's folder would be reviewed from their side."""
        mine = (*self.identity.remembered, self.identity.commonest)

        def merit(game: SavedGame) -> tuple[bool, ...]:
            number = self.identity.number_in(game.listing, game.path)
            is_mine = any(p.id == number and key(p) in mine for p in game.listing.players)
            return is_mine, number is not None, game.has_result

        if copies[1:]:
            best, *others = sorted(copies, key=merit, reverse=True)
            for each in others:
                same = name_of(best.path)
                self._files[each.path] = Copy(
                    name_of(each.path), f"It is the same game as {same}.", same
                )


def name_of(path: Path) -> str:
    return str(path).encode(errors="replace").decode()  # Not every name is Unicode.


def _refused(path: Path, error: WarroomError) -> RefusedReplay:
    return RefusedReplay(name_of(path), printable(str(error)))


def _followed_up(path: Path, result: GameReview, goals: GoalHistory) -> ReviewedFile:
    summary = result.summary
    last = goals.before(summary.account, summary.played)
    scored = result.score(last) if last else None
    if summary.goal:
        goals.add(summary.account, GoalSet(summary.played, summary.goal))
    return ReviewedFile(path, replace(summary, goal_met=scored and scored.met), scored, result)


def _is_a_person() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()
