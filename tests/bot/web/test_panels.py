"""What the panels make of a saved log, in Chromium."""

import gzip
import re
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect

from actors.recording.entries import FORMAT, Header, Trust
from actors.testing import started
from actors.trust.overview import row_of
from bot.web.server import PageServer
from protocol.trust import Standing, Subject, Tally
from tests.bot.web.browsing import seek

RELEASED_LOGS = Path(__file__).parents[2] / "fixtures/released/data/games"
BOLD = Subject("bold", "strategic", "rules", "now")
ENDED = {"type": "GameEnded", "result": "defeat"}


def frame(**fields):
    figures = ("minerals", "gas", "supply", "supply_cap", "workers", "army", "enemy_army")
    usual = {"enemy_race": "Zerg", "plan": "none", "own": [], "enemy": [], "resources": []}
    return {"type": "Frame"} | dict.fromkeys(figures, 0) | usual | fields


def question(id):
    moment = {"kind": "lull", "text": "Nothing new."}
    return {"type": "Question", "id": id, "subject": BOLD, "moment": moment, "reasons": ["by lot"]}


def answered(id, **fields):
    return {"type": "Answered", "question": {"id": id}, "latency_s": 1} | fields


def trust(subject, quality):
    return Trust(subject, row_of(Standing(subject, quality=Tally(quality * 998, 998, 998))))


@pytest.fixture
def show(page, tmp_path):
    """`show(lines)` opens a log of them, paused at its last loop."""

    def show(lines, **fields):
        header = Header(FORMAT, "a", datetime.now(UTC), "sim-1", 0, None, False, 500)
        log = [msgspec.to_builtins(header) | fields, (0, started()), (0, frame()), *lines]
        path = tmp_path / "log.jsonl.gz"
        path.write_bytes(gzip.compress(msgspec.json.Encoder().encode_lines(log)))
        server = stack.enter_context(PageServer())
        server.show(path)
        page.goto(server.url)
        expect(page.locator("#badges")).to_contain_text("Simulated")
        page.get_by_label("Pause").click()
        seek(page, lines[-1][0])

    with ExitStack() as stack:
        yield show


def test_a_request_that_will_get_no_answer_is_cancelled_from_when_that_is_known(page, show):
    show(
        [
            (100, question("pre-empted")),
            (110, {"type": "Completion", "id": "pre-empted", "text": "it gave way to a crisis"}),
            (110, answered("pre-empted", fault="cancelled")),
            (200, question("failed")),
            (210, {"type": "ActorFailed", "actor": "advisor bold", "error": "KeyError"}),
            (300, question("forgotten")),
            (400, question("last")),
            (5000, ENDED),
        ]
    )
    steps = page.locator("#requests .steps")
    causes = ("the game ended", "a newer question", "the advisor failed", "it gave way to a crisis")

    expect(steps).to_contain_text([f"cancelled: {cause}" for cause in causes])
    seek(page, 4999)
    expect(steps.first).to_contain_text("thinking")


def test_a_log_whose_writer_is_gone_ends_early_and_leaves_nobody_thinking(page, show):
    show([(100, question("last")), (5000, frame())])

    expect(page.locator("#badges")).to_contain_text("The log ends early")
    expect(page.locator("#requests .steps")).to_contain_text("cancelled: the log ends here")


def test_advice_applied_in_part_shows_that_part_and_is_promised_no_verdict(page, show):
    advice = {"id": "a", "why": "Go.", "directive": {"workers": 30, "build": "ZEALOT"}}
    ruling = {"type": "Ruling", "status": "applied", "reason": "left out build: it is no structure"}
    show(
        [
            (100, question("a")),
            (110, answered("a", advice=advice)),
            (120, ruling | {"advice": advice | {"directive": {"workers": 30}}}),
            (5000, frame()),
        ]
    )
    request = page.locator("#requests summary")

    expect(request).to_contain_text("30 workers. Go.")
    expect(request).to_contain_text("partly appliedLeft out build: it is no structure.")
    expect(request).not_to_contain_text(re.compile("Zealot|verdict"))


def test_trust_lists_only_the_advisors_of_this_game_as_they_are_in_it(page, show):
    unasked = Subject("shy", "economic", "rules", "now")
    strangers = [
        Subject("bold", "strategic", "rules", "before an edit"),
        Subject("bold", "strategic", "a model", "now"),
        Subject("retired", "crisis", "rules", "now"),
    ]
    standings = [trust(BOLD, 0.7), trust(unasked, 0.6), *(trust(each, 0.2) for each in strangers)]
    show([*((0, each) for each in standings), (5000, question("a"))], advisors=[unasked])

    expect(page.locator("#trust li")).to_have_text(
        [re.compile(r"^bold.*quality0\.70"), re.compile(r"^shy.*quality0\.60")]
    )


def test_who_is_winning_is_judged_from_nothing_later_than_the_clock(page, show):
    show(
        [
            (1000, frame(army=5000, trades=(0, 0))),  # Their army may be hidden.
            (2000, frame(army=1000, trades=(2000, 500))),
            (3000, frame(army=1000, enemy_army=2500, trades=(2000, 500))),
            (4000, frame(army=0, enemy_army=2500, trades=(2000, 1500))),
            (5000, ENDED),
        ]
    )
    for loop, verdict in {
        5000: "Zerg won",
        1999: "Too early to say who is winning",
        2999: "Protoss is ahead",
        3999: "About level",
        4999: "Zerg is ahead",
    }.items():
        seek(page, loop)
        expect(page.locator("#lead b")).to_have_text(verdict)


def test_a_log_of_the_first_release_has_its_trades_counted_and_a_key(page, show):
    show([(5000, frame(fallen=[("ROACH", (9, 9), False)] * 8 + [("ZEALOT", (9, 9), True)]))])

    expect(page.locator("#lead")).to_contain_text(re.compile("is ahead.*killed 800, lost 100"))
    for meaning in ("structure", "flier", "died", "battle", "base attacked", "new phase"):
        expect(page.locator("#key").get_by_text(meaning, exact=True)).to_be_visible()


def test_a_log_written_by_the_first_release_opens_whole(page):
    with PageServer() as server:
        server.show(next(RELEASED_LOGS.iterdir()))
        page.goto(server.url)
        seek(page, 4697)

        expect(page.locator("#lead b")).to_have_text("A tie")
        expect(page.locator("#requests > li")).to_have_count(6)
        expect(page.locator("#commentary li")).to_have_count(12)
        expect(page.locator("#trust li").first).to_contain_text("quality")
