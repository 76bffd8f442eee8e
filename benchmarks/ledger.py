"""The ledger when it is shared, when its writers are killed, and when it holds a million rows.

uv run python benchmarks/ledger.py
"""

import multiprocessing
import random
import sqlite3
import tempfile
import time
from contextlib import closing
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from statistics import median

from actors.advisors.advisor import subject_of
from actors.advisors.router import Router
from actors.runtime import InlineHost
from actors.testing import GAME, advice, moment, situation, started
from actors.trust.keeper import TrustKeeper
from actors.trust.ledger import Ledger, check
from actors.trust.overview import recorded
from bot.game.room_config import advisors_in
from protocol.advice import Role
from protocol.consultation import Answered, Question
from protocol.roles import ROLES
from protocol.trust import Dimension, Evidence, Subject

WORLD = "benchmark"
KILLS = 20
BATCH = 5


def write_until_killed(path: Path, name: str, committed: Synchronized) -> None:
    ledger = Ledger(path, WORLD)
    evidence = Evidence(Subject(name, "crisis", "rules", ""), Dimension.QUALITY, 1, game=GAME)
    while True:
        ledger.record([evidence] * BATCH)
        committed.value += BATCH
        time.sleep(0.0005)


def sql(path: Path, query: str, *values: object) -> object:
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query, values).fetchone()[0]


def kills(path: Path) -> None:
    processes, told = multiprocessing.get_context("spawn"), {}
    for round in range(KILLS // 2):
        pair = {f"writer {round}{side}": processes.Value("i", 0, lock=False) for side in "ab"}
        writers = [
            processes.Process(target=write_until_killed, args=(path, *w)) for w in pair.items()
        ]
        for writer in writers:
            writer.start()
        while not all(each.value for each in pair.values()):
            if not all(writer.is_alive() for writer in writers):
                raise SystemExit("A writer failed")
            time.sleep(0.01)
        for writer in writers:
            time.sleep(random.uniform(0, 0.1))
            writer.kill()
            writer.join()
        told |= {name: each.value for name, each in pair.items()}
    counted = {each.subject.name: each.quality.count for each in recorded(path, WORLD)}
    rows = {name: sql(path, "SELECT count(*) FROM evidence WHERE name = ?", name) for name in told}
    print(
        f"{KILLS} writers killed, two at a time on one ledger, after {sum(told.values())} "
        f"committed rows: {sum(max(0, told[name] - rows[name]) for name in told)} lost, "
        f"{sum(count % BATCH > 0 for count in rows.values())} half-written batches, "
        f"{sum(rows[name] != counted[name] for name in told)} tallies astray, "
        f"integrity {sql(path, 'PRAGMA integrity_check')}"
    )


def start_and_route(path: Path) -> tuple[float, float]:
    """Milliseconds to open the ledger and load trust, and to route and score a request."""
    host, began = InlineHost(), time.perf_counter()
    check(path, WORLD)
    host.subscribe(Question)
    host.spawn("trust", TrustKeeper, path, WORLD)
    host.spawn("router", Router, ADVISORS)
    host.send(started())
    host.settle()
    ready = time.perf_counter()
    for loop in range(
        0, 100 * ROLES[Role.STRATEGIC].cooldown_loops, ROLES[Role.STRATEGIC].cooldown_loops
    ):
        host.send(situation(loop))
        host.send(moment(loop=loop))
        question = host.take(0)
        host.send(Answered(question, advice(workers=1), game=GAME))
        host.send(Evidence(question.subject, Dimension.QUALITY, 0.5, "even", game=GAME))
    host.settle()
    routed = time.perf_counter()
    host.stop()
    return (ready - began) * 1000, (routed - ready) * 1000 / 100


def size(folder: Path) -> None:
    evidence = [
        Evidence(subject_of(a), Dimension.QUALITY, 0.5, "even", game=GAME) for a in ADVISORS
    ]
    paths = {rows: folder / f"{rows}.sqlite" for rows in (1000, 1_000_000)}
    for rows, path in paths.items():
        with closing(Ledger(path, WORLD)) as ledger:
            ledger.record((evidence * 1000)[:1000])
        with closing(sqlite3.connect(path)) as db, db:  # Copies, which are quicker to write.
            db.execute("CREATE TEMP TABLE first AS SELECT * FROM evidence")
            db.execute("UPDATE first SET id = NULL")
            for _ in range(rows // 1000 - 1):
                db.execute("INSERT INTO evidence SELECT * FROM first")
            games = ((f"game {number}", 100) for number in range(rows // 100))
            db.executemany("INSERT INTO batches VALUES (?, ?)", games)
    trials = [{rows: start_and_route(path) for rows, path in paths.items()} for _ in range(15)]
    for rows, path in paths.items():
        start, request = (median(trial[rows][part] for trial in trials) for part in (0, 1))
        count, megabytes = sql(path, "SELECT count(*) FROM evidence"), path.stat().st_size / 2**20
        print(
            f"{count:>9} rows, {megabytes:.0f} MB: start {start:.1f} ms, request {request:.2f} ms"
        )


ADVISORS = advisors_in(None)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        kills(Path(data) / "shared.sqlite")
        size(Path(data))
