"""The money that a league may spend, over all of its arms, jobs and resumes."""

from math import inf
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from actors.config.models import Model
from bot.league.design import LeagueError
from bot.league.files import read_json, write_json
from protocol.llm import Prompt

SCHEMA_TOKENS = 2000
LONGEST_PROMPT_TOKENS = 20_000


def cost_of(model: Model, read: float, written: float) -> float:
    return (read * model.entry.prices.input + written * model.entry.prices.output) / 1e6


def dearest_call(model: Model, prompt: Prompt) -> float:
    """No token is shorter than a byte."""
    read = len(f"{prompt.system}{prompt.text}".encode()) + SCHEMA_TOKENS
    return cost_of(model, read, model.entry.max_reply_tokens)


def dearest_game(model: Model) -> float:
    caps, reply = model.entry.per_game, model.entry.max_reply_tokens
    written = min(caps.calls * reply, caps.tokens + reply)
    return cost_of(model, caps.tokens + LONGEST_PROMPT_TOKENS, written)


def check_priced(model: Model | None) -> None:
    if model and model.entry.key_env and not dearest_game(model):
        raise LeagueError(
            f"--budget-usd cannot be kept: give '{model.name}' its prices in models.yaml"
        )


class Tab(NamedTuple):
    """What one game may spend. Its file always holds the most that it can have spent so far."""

    allowance: float = inf
    path: Path | None = None

    def note(self, usd: float) -> None:
        if self.path:
            write_json(self.path, usd)


class Budget:
    def __init__(self, folder: Path, limit: float | None) -> None:
        self.spent = sum((read_json(path, float) for path in sorted(folder.glob("*.json"))), 0.0)
        self._folder = folder
        self._limit = inf if limit is None else limit
        self._open: list[Tab] = []

    def open(self, model: Model | None) -> Tab | None:
        """None if the game must wait for others to settle, or cannot be afforded at all.

        Near the limit, games go one by one, each with all that is left, so that the number of
        jobs does not decide which of them runs out.
        """
        if model is None:
            return Tab()
        left = self._limit - self.spent - sum(tab.allowance for tab in self._open)
        dearest = dearest_game(model)
        if left < dearest and dearest and (self._open or left <= 0):
            return None
        tab = Tab(min(dearest, max(0, left)), self._folder / f"{uuid4().hex}.json")
        tab.note(0)
        self._open.append(tab)
        return tab

    def settle(self, tab: Tab, usd: float | None) -> None:
        """A game that crashed says nothing of its cost, and is charged what its file says."""
        if tab.path:
            if usd is not None:
                tab.note(usd)
            self.spent += read_json(tab.path, float)
            self._open.remove(tab)
