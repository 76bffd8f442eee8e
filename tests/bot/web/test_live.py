"""The page during a game, in Chromium."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from actors.room import Room
from actors.runtime import InlineHost
from actors.testing import snapshot, started
from actors.wiring import RoomConfig
from bot.web.server import InPlay, PageServer
from protocol.clock import timestamp
from protocol.game import Result
from protocol.message import Notice
from tests.actors.test_room import OWN, PLUGINS

ADVICE = "Build a Pylon now."
A_FEW_DRAWINGS_MS = 600


class Playing:
    def __init__(self, room, end):
        self.room, self.end, self.loop = room, end, 0
        room.start(started())
        self.step()

    def step(self, seconds=1):
        """Each second has a notice that gives its time."""
        for _ in range(seconds):
            self.loop += 23
            self.room.tick(snapshot(self.loop, own=OWN, minerals=self.loop))
            self.say(f"It is {timestamp(self.loop)}.")

    def say(self, text):
        self.room.send(Notice(text))
        self.room.pace()


@pytest.fixture
def playing(tmp_path, monkeypatch):
    monkeypatch.setattr("actors.recording.recorder.FLUSH_S", 0)
    with ExitStack() as stack:
        room = stack.enter_context(Room(InlineHost(), RoomConfig(plugins=PLUGINS, logs=tmp_path)))
        yield Playing(room, stack.close)


@pytest.fixture
def live(page, playing):
    with PageServer() as server:
        server.show(playing.room.log, InPlay(print, realtime=True))
        page.goto(server.url)
        yield page


@pytest.fixture
def advised(page, coached):
    coached.step(20)
    page.goto(coached.url)
    expect(page.locator("#advice")).to_contain_text(ADVICE)
    return page


def test_no_panel_runs_ahead_of_the_clock(live, playing):
    playing.step(10)
    shown = live.wait_for_function(
        """() => {
            const [clock, notice] = ["#clock", "#notices time"].map((each) =>
                document.querySelector(each)?.firstChild.data);
            return clock >= "0:09" && notice >= "0:08" && [notice, clock];
        }"""
    )
    notice, clock = shown.json_value()

    assert notice <= clock


def test_pause_freezes_what_is_shown_while_the_game_goes_on(live, playing):
    playing.step(2)
    expect(live.locator("#notices")).to_contain_text("It is 0:03.")
    expect(live.locator("#clock")).to_have_text("0:03 / 0:03")
    before = live.locator("main").inner_html()
    live.get_by_label("Pause").click()

    playing.say("Late, though of the same loop.")
    playing.step(5)
    expect(live.locator("#clock")).to_have_text("0:03 / 0:08")
    live.wait_for_timeout(A_FEW_DRAWINGS_MS)

    assert live.locator("main").inner_html() == before
    live.get_by_role("button", name="Live").click()
    expect(live.locator("#notices")).to_contain_text("Late, though")


def test_a_log_that_is_still_being_written_is_followed_to_its_end(page, playing):
    with PageServer() as server:
        server.show(playing.room.log)
        page.goto(server.url)
        expect(page.locator("#badges")).to_contain_text("Simulated")
        playing.step(20)
        expect(page.locator("#clock")).to_contain_text("/ 0:21")
        expect(page.locator("#follow")).to_have_attribute("aria-pressed", "true")
        expect(page.locator("#badges")).not_to_contain_text("ends early")

        playing.room.result = Result.DEFEAT
        playing.end()
        expect(page.locator("#badges")).to_have_text(re.compile("^Defeat"))


def test_a_server_that_stops_is_not_taken_for_the_end_of_the_log(page, playing):
    with PageServer() as server:
        server.show(playing.room.log)
        page.goto(server.url)
        expect(page.locator("#badges")).to_contain_text("Simulated")

    expect(page.locator("#badges")).to_contain_text("Connection lost")


def test_a_decline_on_a_paused_page_closes_the_advice_there(advised, coached):
    advised.get_by_label("Pause").click()
    coached.step(4)
    with advised.expect_response("**/decline"):
        advised.get_by_role("button", name="Decline").click()
    coached.step()

    expect(advised.locator("#advice-label")).to_contain_text("declined")
    expect(advised.locator("#requests li").last).to_contain_text("declined")
    expect(advised.get_by_label("Play")).to_be_visible()


def test_a_decline_that_fails_says_so_and_can_be_tried_again(advised, coached):
    decline = advised.get_by_role("button", name="Decline")
    advised.route("**/decline", lambda route: route.abort(), times=1)
    decline.click()
    expect(advised.locator("#coach")).to_contain_text("Could not decline: Warroom did not answer.")
    expect(advised.locator("#advice")).to_contain_text(ADVICE)

    with advised.expect_response("**/decline"):
        decline.click()
    expect(advised.locator("#coach")).to_contain_text("waiting for the game")
    coached.step()
    expect(advised.locator("#advice-label")).to_contain_text("declined")


def test_space_and_the_arrows_keep_their_meaning_after_any_click(advised):
    play, seek = advised.locator("#play"), advised.locator("#seek")
    for control in ("#speak", "#follow", "#requests summary", "#seek", "#speed"):
        advised.locator(control).first.click()
        advised.keyboard.press("Escape")  # It closes the list of speeds.
        advised.wait_for_timeout(100)
        was = play.get_attribute("aria-label")
        advised.keyboard.press("Space")
        expect(play).not_to_have_attribute("aria-label", was)
    advised.locator("#speed").click()
    advised.keyboard.press("Escape")
    before = int(seek.input_value())
    advised.keyboard.press("ArrowLeft")

    advised.wait_for_function(f"() => document.querySelector('#seek').value < {before - 100}")
    expect(advised.locator("#speed")).to_have_value("4")
    expect(advised.locator("#speak")).to_have_attribute("aria-pressed", "true")


def test_space_presses_a_control_that_was_reached_from_the_keyboard(advised):
    advised.keyboard.press("Tab")
    advised.keyboard.press("Space")

    expect(advised.locator("#speak")).to_have_attribute("aria-pressed", "true")
    expect(advised.get_by_label("Pause")).to_be_visible()


def test_every_control_of_a_paused_live_game_fits_a_phone(advised):
    advised.set_viewport_size({"width": 390, "height": 844})
    advised.get_by_label("Pause").click()

    for control in ("#decline", "#speak", "#play", "#speed", "#follow"):
        expect(advised.locator(control)).to_be_in_viewport(ratio=1)
    assert advised.locator("#seek").bounding_box()["width"] > 300
    assert advised.evaluate("document.documentElement.scrollWidth") == 390
