"""A run of `warroom review`: its reviews, put wherever they were wanted."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from actors.config.folder import data_folder
from actors.storage.cache import Cache
from actors.storage.outputs import check_output
from bot.cli.review.batch import Batch, Copy, ReviewedFile, name_of
from bot.cli.review.folder_view import folder_view
from bot.cli.review.tally import RunTally
from bot.cli.review.view import review_view
from bot.cli.terminal import console, print_json, tell
from bot.replay.files import find_replays
from bot.review import kept
from bot.review.folders import arrivals
from bot.review.goals_file import GoalHistory, GoalsFile
from bot.review.identity import Identity
from bot.review.report import RefusedReplay, Review
from bot.review.rules_digest import rules_digest
from protocol.errors import WarroomError

if TYPE_CHECKING:
    from actors.llm.meter import Meter
    from bot.cli.builds import ChosenBuild
    from bot.cli.review.against import Comparisons

LONGEST_QUESTION = 2000


@dataclass(frozen=True, kw_only=True)
class ReviewCommand:
    player: str | None
    html: Path | None
    jobs: int | None
    config: Path | None
    data: Path | None
    meter: "Meter | None"
    json: bool
    question: str | None = None
    build: "ChosenBuild | None" = None

    def __post_init__(self) -> None:
        """Mistakes that would spoil every review are found before the first."""
        if self.question is not None:
            if not self.meter:
                raise WarroomError("--ask needs a model. Name one with --llm, as in --llm claude.")
            if self.build:
                raise WarroomError("--ask knows nothing of --against. Run each by itself.")
            if not 0 < len(self.question) <= LONGEST_QUESTION:
                raise WarroomError(f"--ask takes a question of 1 to {LONGEST_QUESTION} characters.")
        if self.html:
            from bot.review.page import REVIEW_PAGE

            check_output(self.html, REVIEW_PAGE)
        if self.config:
            from bot.review.reviewer import prepared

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
        shows_each = (self.json or not in_brief) and not self.question
        meter = self.meter if shows_each else None
        tally, compared = RunTally(), None
        if self.build:
            from bot.cli.review.against import Comparisons

            is_alone = len(paths) == 1 and not (in_brief or beside)
            compared = Comparisons(self.build, the_only_game=is_alone)
        with self._batch(find_replays(paths), beside) as (batch, goals):
            if in_brief:
                batch.sort()
            reviewer = partial(_review_file, self.config, meter)
            for file in batch.reviews(
                reviewer, goals, jobs=self.jobs, advice=shows_each, by_model=bool(meter)
            ):
                tally.add(file)
                self._show(file, compared, whole=shows_each)
            if tally.games:
                if in_brief and (left_out := tally.not_counted()):
                    tell(left_out)
                self._sum_up(tally, batch.identity, compared, shown=shows_each)
        return bool(tally.games) and (compared is None or compared.fitted_any())

    @cached_property
    def _rules(self) -> str:
        return rules_digest(self.config)

    @contextmanager
    def _batch(
        self, files: Sequence[Path], beside: Sequence[Path]
    ) -> Iterator[tuple[Batch, GoalHistory]]:
        """The goals that were set are saved however the block ends."""
        data = data_folder(self.data)
        identity, goals = Identity(self.player, tuple(GoalsFile.read(data).me)), GoalHistory(data)
        cache = Cache(data / kept.FILE, lambda why: tell(f"{why} Reviews will not be kept."))
        with closing(cache):
            bar = not (self.json and sys.stdout.isatty())
            reviews = kept.KeptReviews(cache, self._rules)
            batch = Batch(files, reviews, identity, beside=beside, bar=bar)
            if not self.json:
                batch.ask_who_i_am(data)
            try:
                yield batch, goals
            finally:
                goals.save()

    def _show(
        self, file: ReviewedFile | RefusedReplay, compared: "Comparisons | None", *, whole: bool
    ) -> None:
        if isinstance(file, ReviewedFile):
            _tell_notices(file.path, file.result.notices)
            against = compared.add(file) if compared else None
            if whole and self.json:
                print_json(file.json() | ({"against": against} if compared else {}))
            elif whole:
                console().print(review_view(file.review(), against), "")
        elif whole and self.json:
            print_json(file)
        elif whole or not isinstance(file, Copy):
            tell(f"{file.file}: {file.error}")

    def _sum_up(
        self, tally: RunTally, identity: Identity, compared: "Comparisons | None", *, shown: bool
    ) -> None:
        if self.question and self.meter:
            from bot.cli.review.ask import answer

            answer(self.question, tally, self.meter, json=self.json)
            shown = True
        elif compared and not self.json and shown:
            compared.show_overview(each_was_shown=True)
        if shown and not self.html:
            return
        games, latest = tally.games, tally.latest[-1]
        review, against = latest.review(), compared.of(latest.path) if compared else None
        if not shown:
            _tell_notices(latest.path, review.notices)
            if self.meter and (self.html or len(games) == 1):
                # Of a folder, only the one game whose advice is shown is put to the model.
                worded = _review_file(self.config, self.meter, identity, True, latest.path)
                _tell_notices(latest.path, worded.notices)
                review = replace(review, advice=worded.advice)
            elif self.meter:
                tell("A folder's summary shows no advice, so no model was asked. Name a replay.")
            console().print(
                folder_view(games, review) if games[1:] else review_view(review, against)
            )
            if compared and games[1:]:
                compared.show_overview(each_was_shown=False)
        if self.html:
            from bot.review.page import page, write_page

            write_page(
                self.html, page(review, games, against, compared.alike() if compared else ())
            )
            tell(f"Wrote {self.html}")


def _review_file(
    config: Path | None, meter: "Meter | None", identity: Identity, advice: bool, path: Path
) -> Review:
    from bot.review.reviewer import review_file  # Slow to import, and a kept review needs none.

    return review_file(path, identity=identity, config=config, meter=meter, advice=advice)


def _tell_notices(path: Path, notices: Sequence[str]) -> None:
    for notice in notices:
        tell(f"{name_of(path)}: {notice}")
