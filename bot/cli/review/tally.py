"""What a run has reviewed so far. Only the latest games are held whole."""

from bisect import insort

from bot.cli.review.batch import Copy, ReviewedFile
from bot.review.report import RefusedReplay
from bot.review.summary import ReviewSummary
from protocol.wording import counted, joined

HELD_WHOLE = 3


class RunTally:
    def __init__(self) -> None:
        self.refused: list[RefusedReplay] = []
        self._summaries: list[ReviewSummary] = []
        self._latest: list[ReviewedFile] = []

    def add(self, file: ReviewedFile | RefusedReplay) -> None:
        if isinstance(file, RefusedReplay):
            self.refused.append(file)
            return
        insort(self._summaries, file.summary, key=lambda game: game.played)
        insort(self._latest, file, key=lambda f: (not f.summary.left_at_once, f.summary.played))
        del self._latest[:-HELD_WHOLE]

    @property
    def games(self) -> list[ReviewSummary]:
        """Those that count, oldest first. If somebody left every one at once, the last."""
        return [game for game in self._summaries if not game.left_at_once] or self._summaries[-1:]

    @property
    def latest(self) -> list[ReviewedFile]:
        """The last few of `games`."""
        return self._latest[-len(self.games) :]

    def not_counted(self) -> str:
        copies = sum(isinstance(each, Copy) for each in self.refused)
        reasons = {
            "of a game that another file holds": copies,
            "of under a minute": len(self._summaries) - len(self.games),
            "that could not be reviewed": len(self.refused) - copies,
        }
        parts = [f"{counted(number, 'replay')} {why}" for why, number in reasons.items() if number]
        return f"Not counted: {joined(parts)}." if parts else ""
