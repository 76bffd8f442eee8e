"""Labels that stand for names in a prompt. Anyone can choose a name, so no model is told one."""

import re

from msgspec.structs import replace

from bot.review.records import Games
from bot.review.report import Review
from bot.review.summary import ReviewSummary

LABEL = re.compile(r"\b(opponent|map)[_ ](\d+)\b", re.IGNORECASE)
TELLING_WORD = re.compile(r"\w{4,}")  # Enough to name a map by.
ME = "You"


class Aliases:
    def __init__(self, games: Games) -> None:
        opponents = {game.opponent_account: game.opponent for game in games}
        maps = dict.fromkeys(game.map for game in games)
        self._opponents = {each: f"opponent_{n}" for n, each in enumerate(opponents, 1)}
        self._maps = {each: f"map_{n}" for n, each in enumerate(maps, 1)}
        self._names = {label: opponents[account] for account, label in self._opponents.items()}
        self._names |= {label: name for name, label in self._maps.items()}

    def summary(self, game: ReviewSummary) -> ReviewSummary:
        opponent = self._opponents[game.opponent_account]
        return replace(game, name=ME, opponent=opponent, map=self._maps[game.map])

    def review(self, review: Review, game: ReviewSummary) -> Review:
        masked = self.summary(game)
        return replace(review, name=ME, opponent_name=masked.opponent, map=masked.map)

    def meant_in(self, question: str) -> dict[str, str]:
        """The labels that the question may be about, each with the asker's own words for it."""
        found = {}
        for label, name in self._names.items():
            words = TELLING_WORD.findall(name) if label.startswith("map") else []
            for spelling in (name, *words):
                if not spelling or spelling.casefold() not in question.casefold():
                    continue
                if used := re.search(rf"(?<!\w){re.escape(spelling)}(?!\w)", question, re.I):
                    found[label] = used[0]
                    break
        return found

    def restored(self, text: str) -> str:
        return LABEL.sub(lambda m: self._names.get(f"{m[1].lower()}_{m[2]}", m[0]), text)
