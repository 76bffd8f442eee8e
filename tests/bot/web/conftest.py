import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from actors.room import Room
from actors.runtime import InlineHost
from actors.testing import started
from bot.cli.browser import live_page
from bot.coaching.coached_game import plan_coached_game
from bot.game.options import GameKind, Match
from protocol.coaching import Resolution
from tests.actors.coach.samples import LATER, playing, protoss

LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="package")  # Playwright holds this thread's event loop while it runs.
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", LOOPBACK_ONLY]
        )


@pytest.fixture
def page(browser):
    """A tab in which no script may fail."""
    errors = []
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        tab = context.new_page()
        tab.on("pageerror", lambda error: errors.append(error))
        yield tab
    assert errors == []


class Coached:
    """A supply-blocked player, as `warroom coach --watch` would follow them."""

    def __init__(self, room, url):
        self.room, self.url, self.loop, self.ended = room, url, LATER, []
        self._own = protoss()
        room.subscribe(Resolution, self.ended.append)
        room.start(started())

    def step(self, times=1, supply_cap=16):
        for _ in range(times):
            self.room.tick(playing(self._own, self.loop, supply_cap=supply_cap).snapshot)
            self.loop += self.room.pace()


@pytest.fixture
def coached(tmp_path, monkeypatch):
    told = []
    monkeypatch.setattr("actors.recording.recorder.FLUSH_S", 0)
    monkeypatch.setattr("bot.cli.browser.tell", told.append)
    monkeypatch.setattr("sys.stdout.isatty", lambda: False)
    coached_game = plan_coached_game(
        Match(game=GameKind.SC2), profile="a", voice="directive", data=tmp_path
    )
    with ExitStack() as stack:
        follow = stack.enter_context(live_page(wanted=True, realtime=True))
        room = stack.enter_context(Room(InlineHost(), coached_game.coaches))
        follow(room)
        yield Coached(room, told[0].split()[-1])
