"""A run of `warroom review`: from files to reviews, and from those to wherever they were wanted."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace
from rich.progress import MofNCompleteColumn, Progress
from rich.prompt import Prompt

from actors.config.folder import data_folder
from actors.llm.meter import Meter
from actors.storage.outputs import check_output
from bot.cli.review.folder_view import folder_view
from bot.cli.review.view import review_view
from bot.cli.terminal import console, plain, print_json, tell
from bot.replay.decode import Listing
from bot.replay.files import find_replays, load, map_files, read_listing
from bot.review.folders import arrivals
from bot.review.goals_file import GoalsFile
from bot.review.identity import Identity, UnknownPlayerError, commonest, key, player_list
from bot.review.report import RefusedReplay, Review
from bot.review.reviewer import prepared, review_file
from bot.review.trends import ReviewSummary
from protocol.errors import WarroomError

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class ReviewCommand:
    player: str | None
    html: Path | None
    jobs: int | None
    config: Path | None
    data: Path | None
    meter: Meter | None
    json: bool

    def __post_init__(self) -> None:
        """Mistakes that would spoil every review are found before the first."""
        if self.html:
            from bot.review.page import REVIEW_PAGE

            check_output(self.html, REVIEW_PAGE)
        prepared(self.config)

    def follow(self, folders: Sequence[Path]) -> None:
        if stray := next((path for path in folders if not path.is_dir()), None):
            raise WarroomError(f"--follow watches folders, and {stray} is not one.")
        new = arrivals(folders)
        tell(f"Waiting for new replays in {', '.join(map(str, folders))}. Ctrl-C stops.")
        for path in new:
            self.review([path], beside=find_replays([path.parent]))

    def review(self, paths: Sequence[Path], *, beside: Sequence[Path] = ()) -> bool:
        """Whether any could be reviewed. The replays `beside` only help to tell who "I" am."""
        in_brief = any(path.is_dir() for path in paths)
        files, identity = self._plan(find_replays(paths), beside, oldest_first=in_brief)
        shows_each = self.json or not in_brief
        games: list[ReviewSummary] = []
        latest: tuple[Path, Review] | None = None
        for path, review in self._reviews(files, identity, self.meter if shows_each else None):
            if self.json:
                print_json(review)
            elif not in_brief:
                console().print(review_view(review), "")
            games.append(ReviewSummary.of(review))
            if latest is None or review.played >= latest[1].played:
                latest = path, review
        if latest is None:
            return False
        path, review = latest
        games.sort(key=lambda game: game.played)
        if not shows_each:
            if self.html or len(games) == 1:
                review = self._reworded(path, review, identity)
            elif self.meter:
                tell("A folder's summary shows no advice, so no model was asked. Name a replay.")
            console().print(folder_view(games, review) if games[1:] else review_view(review))
        if self.html:
            from bot.review.page import write_page

            write_page(self.html, review, games)
            tell(f"Wrote {self.html}")
        return True

    def _plan(
        self, files: list[Path], beside: Sequence[Path], *, oldest_first: bool
    ) -> tuple[list[Path], Identity]:
        """The files in the order of their reviews, and whom to coach in them."""
        me = GoalsFile.read(data_folder(self.data)).me
        listings = self._listings(beside or files)
        if oldest_first:  # So that each game scores the goal of the one before.
            files = sorted(listings, key=lambda file: listings[file].played) + [
                file for file in files if file not in listings
            ]
        usual = commonest(listing.accounts for listing in listings.values())
        identity = Identity(self.player, tuple(me), usual)
        may_ask = _is_a_person() and not self.json and not usual
        if may_ask and (mine := self._ask_if_unknown(identity, files)):
            identity = Identity(remembered=mine)
        return files, identity

    def _reviews(
        self, files: list[Path], identity: Identity, meter: Meter | None
    ) -> Iterator[tuple[Path, Review]]:
        work = partial(review_file, identity=identity, config=self.config, meter=meter)
        results = map_files(work, files, jobs=self.jobs, on_threads=meter is not None)
        for path, result in self._counting(results, len(files), "Reviewing"):
            name = str(path).encode(errors="replace").decode()  # Not every name is Unicode.
            if isinstance(result, Review):
                _tell_notices(name, result)
                with GoalsFile.edited(data_folder(self.data)) as memory:
                    review = memory.follow_up(replace(result, file=name))
                yield path, review
            elif self.json:
                print_json(RefusedReplay(name, str(result)))
            else:
                tell(f"{name}: {result}")

    def _reworded(self, path: Path, review: Review, identity: Identity) -> Review:
        """Of a folder, only the one game whose advice is shown is put to the model."""
        if self.meter is None:
            return review
        worded = review_file(path, identity=identity, config=self.config, meter=self.meter)
        _tell_notices(review.file, worded)
        return replace(review, advice=worded.advice)

    def _listings(self, files: Sequence[Path]) -> dict[Path, Listing]:
        glances = self._counting(map_files(read_listing, files, jobs=1), len(files), "Reading")
        return {path: found for path, found in glances if isinstance(found, Listing)}

    def _ask_if_unknown(self, identity: Identity, files: list[Path]) -> tuple[str, ...]:
        try:
            replay = load(files[0])
            identity.among(replay, files[0])
        except UnknownPlayerError:
            question = plain(f"Which player are you, {player_list(replay)}?")
            choices = [str(player.id) for player in replay.players]
            errors = console(stderr=True)
            chosen = int(Prompt.ask(question, choices=choices, show_choices=False, console=errors))
            other = key(replay.opponent(chosen))
            with GoalsFile.edited(data_folder(self.data)) as memory:
                memory.me = [each for each in memory.me if each != other]
                memory.me.append(key(replay.player(chosen)))
            return tuple(memory.me)
        except WarroomError:
            pass  # It is reported in its turn.
        return ()

    def _counting(self, items: Iterable[T], total: int, doing: str) -> Iterator[T]:
        """With a bar on a terminal, and with a line now and then in a log."""
        errors = console(stderr=True)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        shares_the_screen = sys.stdout.isatty() and self.json
        with Progress(
            *columns,
            console=errors,
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
            disable=total == 1 or shares_the_screen or not errors.is_terminal,
        ) as progress:
            for done, item in enumerate(progress.track(items, total, description=doing), 1):
                yield item
                if not errors.is_terminal and total > 1 and (done == total or done % 100 == 0):
                    tell(f"{doing} {done}/{total}")


def _tell_notices(name: str, review: Review) -> None:
    for notice in review.notices:
        tell(f"{name}: {notice}")


def _is_a_person() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()
