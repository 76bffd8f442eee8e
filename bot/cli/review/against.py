"""`review --against`: each game of a run, compared with one build."""

from collections import Counter
from pathlib import Path

from rich.console import Group

from bot.builds.tables import over_games
from bot.builds.verdict import Comparison
from bot.cli.builds import ChosenBuild
from bot.cli.review.batch import ReviewedFile
from bot.cli.review.comparison_view import comparison_view
from bot.cli.review.parts import table_view
from bot.cli.terminal import console, tell
from bot.review.against import against
from protocol.builds import Build
from protocol.errors import WarroomError
from protocol.wording import counted


class Comparisons:
    """A game that the build does not fit ends the run if it is `the_only_game`, or is passed."""

    def __init__(self, chosen: ChosenBuild, *, the_only_game: bool) -> None:
        self._chosen, self._is_strict = chosen, the_only_game
        self._made: dict[Path, tuple[Build, Comparison]] = {}
        self._misfits: Counter[str] = Counter()

    def add(self, file: ReviewedFile) -> Comparison | None:
        review = file.result.for_figures()
        try:
            build = self._chosen.for_race(review.race, review.account or review.name)
        except WarroomError as misfit:
            if self._is_strict:
                raise
            self._misfits[str(misfit)] += 1
            return None
        comparison = against(build, review)
        if not file.summary.left_at_once:
            self._made[file.path] = build, comparison
        return comparison

    def of(self, path: Path) -> Comparison | None:
        return self._made[path][1] if path in self._made else None

    def alike(self) -> list[Comparison]:
        """With the build of the last game. A replay has one for each of its races."""
        made = list(self._made.values())
        return [comparison for build, comparison in made if build is made[-1][0]]

    def show_overview(self, *, each_was_shown: bool) -> None:
        alike = self.alike()
        if alike[1:]:
            console().print(Group(*table_view(over_games(alike))))
        elif alike and not each_was_shown:
            console().print(Group(*comparison_view(alike[0])))

    def fitted_any(self) -> bool:
        """Says why the others did not."""
        for why, games in self._misfits.items():
            tell(f"Not compared, in {counted(games, 'game')}: {why}")
        return bool(self._made) or not self._misfits
