"""Does the voice that a student follows come to be chosen? python benchmarks/voices.py

Every game is simulated. The student follows the Socratic voice 80% of the time and the directive
one 40%. Two controls follow nothing, so whatever they comply with they would have done anyway.
"""

import argparse
import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import NamedTuple

from actors.coach.schema import load_voices
from actors.coach.voices import choose_voice, is_short_order, subject_of
from actors.config.folder import locate
from actors.llm.models import Model
from actors.testing import ModelServer, says
from actors.trust.learning import learn
from bot.coaching.coached_game import CoachingReport, plan_coached_game, play_coached
from bot.game.options import Match, Runtime
from bot.game.room_config import ledger_path
from protocol.coaching import COMPLIANCE, Urgency
from protocol.llm import COACH
from protocol.trust import Dimension, Evidence, Standing

FOLLOWED, OTHER = "socratic", "directive"
OBEDIENCE = {FOLLOWED: 0.8, OTHER: 0.4}
GAMES, FIRST_SCORED = 30, 15
EASY = {"text": "Make a Probe.", "domain": "build", "check": "count", "product": "probe"}


class Game(NamedTuple):
    report: CoachingReport
    credit: list[float]


class School:
    """Each game has a seed of its own, and all share one ledger."""

    def __init__(self, data: Path, *, seed: int, minutes: float) -> None:
        self._data, self._seed, self._minutes = data, seed, minutes
        self._read_to = 0

    def play(
        self,
        profile: str,
        obedience: dict[str, float],
        voice: str | None = None,
        model: Model | None = None,
    ) -> Game:
        self._seed += 1
        match = Match(seed=self._seed, max_minutes=self._minutes, runtime=Runtime.INLINE)
        plan = plan_coached_game(
            match, profile=profile, obedience=obedience, voice=voice, data=self._data
        )
        report = play_coached(replace(plan, coaches=replace(plan.coaches, model=model)))
        with closing(sqlite3.connect(ledger_path(self._data))) as ledger:
            query = "SELECT id, value FROM evidence WHERE id > ? AND dimension = 'quality'"
            rows = ledger.execute(f"{query} AND source = ?", self._since(model)).fetchall()
        self._read_to = max((id for id, _ in rows), default=self._read_to)
        print(f"{profile} {self._seed}: {report.voice}, {len(rows)} scored", *report.notices)
        return Game(report, [value for _, value in rows])

    def _since(self, model: Model | None) -> tuple[int, str]:
        return self._read_to, model.id_for(COACH) if model else "rules"


def resampled_career(credit: dict[str, list[list[float]]], random: Random) -> float:
    """A career of games drawn from those played, through the real learning and choice."""
    voices = load_voices(locate("coaches"))
    standings = {voice.name: Standing(subject_of(voice)) for voice in voices}
    chosen = []
    for _ in range(GAMES):
        name = choose_voice(voices, None, list(standings.values()), random)[0].name
        chosen.append(name)
        for value in random.choice(credit[name]):
            evidence = Evidence(standings[name].subject, Dimension.QUALITY, value, COACH, game="")
            standings[name] = learn(standings[name], evidence)
    return fmean(name == FOLLOWED for name in chosen[FIRST_SCORED - 1 :])


def describe(label: str, games: list[Game], source: str = "rules") -> None:
    credit = [value for game in games for value in game.credit]
    rows = [row for game in games for row in game.report.advice if row.source == source]
    complied = fmean(COMPLIANCE[row.outcome] for row in rows if row.outcome in COMPLIANCE)
    margin = 2 * stdev(credit) / len(credit) ** 0.5
    print(
        f"{label}: {len(games)} games, {len(credit)} scored, compliance {complied:.2f}, "
        f"credit {fmean(credit):.2f} +- {margin:.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--minutes", type=float, default=9)
    parser.add_argument("--controls", type=int, default=5, help="games for each control")
    options = parser.parse_args()
    controls, deaf = range(options.controls), {OTHER: 0.0}
    with TemporaryDirectory() as data, ModelServer(says(EASY | {"number": 1})) as server:
        school = School(Path(data), seed=options.seed, minutes=options.minutes)
        career = [school.play("career", OBEDIENCE) for _ in range(GAMES)]
        # The career gives the other voice too few games to draw from.
        extra = [school.play("extra", OBEDIENCE, OTHER) for _ in controls]
        ignored = [school.play("ignored", deaf, OTHER) for _ in controls]
        easy = [school.play("easy", deaf, OTHER, server.model()) for _ in controls]

    by_voice = defaultdict(list)
    for game in career + extra:
        by_voice[str(game.report.voice)].append(game)
    for name, games in by_voice.items():
        describe(f"{name}, followed {OBEDIENCE[name]:.0%}", games)
    if controls:
        describe("rules, never followed", ignored)
        describe('always "Make a Probe", never followed', easy, server.model().id_for(COACH))

    late = [game.report.voice for game in career[FIRST_SCORED - 1 :]]
    print(f"games {FIRST_SCORED}-{GAMES}: {FOLLOWED} in {late.count(FOLLOWED)} of {len(late)}")
    credit = {name: [game.credit for game in games] for name, games in by_voice.items()}
    shares = [resampled_career(credit, Random(seed)) for seed in range(1000)]
    met = fmean(share >= 0.8 for share in shares)
    print(f"1,000 resampled careers: {fmean(shares):.0%} of those games; {met:.0%} reach 80%")
    said = [row for game in career + extra + ignored + easy for row in game.report.advice]
    crises = [row.text for row in said if row.urgency is Urgency.CRISIS]
    print(
        f"CRISIS lines that are short orders: {sum(map(is_short_order, crises))} of {len(crises)}"
    )


if __name__ == "__main__":
    main()
