"""The money that a league may spend, over all of its arms, jobs and resumes."""

from math import inf
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from actors.llm.costs import CACHE_WRITE_SURCHARGE
from actors.llm.models import Model
from bot.league.files import read_json, write_json
from protocol.llm import Usage

LONGEST_PROMPT_TOKENS = 20_000


def dearest_game(model: Model) -> float:
    """The calls in flight can pass the cap on tokens. A model with no prices counts as free."""
    caps, reply, at_once = (
        model.entry.per_game,
        model.entry.max_reply_tokens,
        model.entry.concurrency,
    )
    read = (caps.tokens + at_once * LONGEST_PROMPT_TOKENS) * (1 + CACHE_WRITE_SURCHARGE)
    written = min(caps.calls * reply, caps.tokens + at_once * reply)
    rates = filter(None, (each.rates for each in model.role_models))
    return max((each.cost(read, written) for each in rates), default=0)


class GameBudget(NamedTuple):
    """What one game may spend. Its file always holds the most that it can have spent so far."""

    allowance: float | None = None
    path: Path | None = None

    def note(self, usage: Usage) -> None:
        if self.path:
            write_json(self.path, usage)


class LeagueBudget:
    def __init__(self, folder: Path, limit: float | None) -> None:
        self._earlier = sum(_read(path).cost_usd for path in sorted(folder.glob("[!.]*.json")))
        self._settled = Usage()
        self._folder = folder
        self._paths: list[Path] = []
        self._limit = inf if limit is None else limit
        self._open: list[GameBudget] = []

    @property
    def spent(self) -> float:
        """By the games that have ended, in this run and in earlier ones."""
        return self._earlier + self._settled.cost_usd

    @property
    def usage(self) -> Usage:
        """This run's, with the games that it has not seen end."""
        return sum(
            (_read(game_budget.path) for game_budget in self._open if game_budget.path),
            self._settled,
        )

    @property
    def unknown_games(self) -> int:
        """This run's games that are charged in full, since a cluster told nothing of them."""
        spent = map(_read, self._paths)
        return sum(not each.calls and bool(each.unreported_tokens) for each in spent)

    def open(self, model: Model | None) -> GameBudget | None:
        """None if the game must wait for others to settle, or cannot be afforded at all.

        Near the limit, games go one by one, each with all that is left, so that the number of
        jobs does not decide which of them runs out.
        """
        if model is None:
            return GameBudget()
        left = (
            self._limit - self.spent - sum(game_budget.allowance or 0 for game_budget in self._open)
        )
        dearest = dearest_game(model)
        if left < dearest and dearest and (self._open or left <= 0):
            return None
        allowance = None if self._limit == inf else min(dearest, max(0, left))
        game_budget = GameBudget(allowance, path := self._folder / f"{uuid4().hex}.json")
        game_budget.note(Usage())
        self._open.append(game_budget)
        self._paths.append(path)
        return game_budget

    def settle(self, game_budget: GameBudget, usage: Usage | None) -> None:
        """A game that was lost with its process is charged what its file says."""
        if game_budget.path:
            if usage is not None:
                game_budget.note(usage)
            self._settled += _read(game_budget.path)
            self._open.remove(game_budget)


def _read(path: Path) -> Usage:
    stored: Any = Usage | float  # The first release kept only the dollars.
    spent = read_json(path, stored)
    return spent if isinstance(spent, Usage) else Usage(cost_usd=spent)
