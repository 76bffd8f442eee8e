"""Reads the games in the folders that a command names, and reports each unusable file."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from actors.opponent.playbook import Playbook
from bot.replay import find_replays, map_replays
from bot.training.corpus import TrainingGame, game_of
from protocol.errors import WarroomError


def replays_except(paths: Sequence[Path], skip: Iterable[str]) -> list[Path]:
    """A mistyped name would let a test set into training, so it is an error."""
    if missing := next((path for path in paths if not path.exists()), None):
        raise WarroomError(f"There is no file or folder {missing}.")
    found, skipped = find_replays(paths), set[Path]()
    for name in skip:
        inside = {path for path in found if Path(name).name in path.parent.parts}
        if not inside:
            raise WarroomError(f"--skip {name}: no replay is in a folder of that name.")
        skipped |= inside
    return [path for path in found if path not in skipped]


def read_games(
    paths: Sequence[Path],
    playbook: Playbook,
    *,
    cache: Path | None,
    jobs: int | None,
    tell: Callable[[str], None],
) -> list[TrainingGame]:
    """Each game once, even if both players' copies are there. Its event is its folder."""
    games: dict[int, TrainingGame] = {}
    results = map_replays(partial(game_of, playbook), paths, cache=cache, jobs=jobs)
    for done, (path, game) in enumerate(results, 1):
        if isinstance(game, WarroomError):
            tell(f"Skipped {path}: {game}")
        else:
            games.setdefault(game.fingerprint, game._replace(event=str(path.parent)))
        if done % 250 == 0 or done == len(paths):
            tell(f"Read {done}/{len(paths)} replays")
    if not games:
        raise WarroomError("None of the replays can be used.")
    return list(games.values())
