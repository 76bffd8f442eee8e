"""Playing one kept answer out again, into a log with the advice and a log without it."""

from pathlib import Path
from typing import NamedTuple

from actors.recording.files import logs_in
from bot.drill.folder import DrillFolder, games_of
from bot.drill.positions import SilentGame
from bot.drill.results import Answer
from bot.drill.rollouts import play_out
from bot.drill.summary import Case, cases_in
from bot.league.design import LeagueError
from bot.league.run import Results


class Showing(NamedTuple):
    log: Path
    chance: float  # At its end.


def answer_named(id: str, folder: DrillFolder, results: Results) -> tuple[Case, Answer]:
    for case in cases_in(games_of(results).values()):
        for number, answer in enumerate(case.position.answers):
            if case.id_of(number) != id.strip():
                continue
            if not answer.rollouts:
                raise LeagueError("--watch: nobody advised there, so nothing was played out")
            return case, answer
    raise LeagueError(f"--watch: {folder.path} has no answer '{id}'. Its answers.csv lists the ids")


def record(folder: DrillFolder, case: Case, answer: Answer, logs: Path) -> tuple[Showing, Showing]:
    """With the advice and without, in the repeat that went furthest the way of its gain."""
    position, match = case.position, folder.manifest.fixtures.match(case.game.number)
    pairs = list(zip(answer.rollouts, position.unadvised, strict=True))
    repeat = max(
        range(len(pairs)), key=lambda n: (pairs[n][0].chance - pairs[n][1].chance) * answer.gain
    )
    bundle = folder.bundle(positions=1)
    with bundle.arms[0].room_config(match, live=False) as config:
        silent = SilentGame(match, config, bundle.advisors)
        with silent.game:
            scene = next(silent.scenes(lambda question, _: question.id == position.question), None)
        showings = []
        sides = {"with": answer if answer.advises else None, "without": None}
        for (name, given), kept in zip(sides.items(), pairs[repeat], strict=True):
            rollout = scene and play_out(scene, given, repeat, bundle.plan, logs / name)
            if rollout is None or rollout.chance != kept.chance:
                raise LeagueError(
                    "That position no longer plays out as it did. "
                    "Has the folder been edited, or Warroom's version changed?"
                )
            showings.append(Showing(logs_in(logs / name)[-1], rollout.chance))
    return showings[0], showings[1]
