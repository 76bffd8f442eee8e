"""The page, in Chromium."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from actors.commentary.schema import load_commentators
from actors.config.folder import PACKAGED
from actors.room import Room
from actors.runtime import InlineHost
from actors.testing import advises
from actors.wiring import RoomConfig
from bot.web.server import PageServer
from protocol.clock import timestamp
from protocol.coaching import CoachCommand, Outcome
from protocol.game import Result
from tests.actors.test_room import NO_WORKERS, PLUGINS, play
from tests.bot.replay.forge import save
from tests.bot.replay.games import MadeUp, at
from tests.bot.web.browsing import seek, warroom

MARKUP = "<img src=x onerror=alert(1)>"
ADVICE = "Build a Pylon now."
PIXELS_OF = """(name) => {
    const wanted = getComputedStyle(document.body).getPropertyValue(name);
    const [r, g, b] = [1, 3, 5].map((at) => parseInt(wanted.slice(at, at + 2), 16));
    const map = document.getElementById("map");
    const {data} = map.getContext("2d").getImageData(0, 0, map.width, map.height);
    let found = 0;
    for (let i = 0; i < data.length; i += 4)
        found += Math.abs(data[i] - r) + Math.abs(data[i + 1] - g) + Math.abs(data[i + 2] - b) < 90;
    return found;
}"""


@pytest.fixture
def saved(tmp_path, model_server, page):
    """The page, paused, on a finished game in which a model answered with markup."""
    model_server.usually = advises(workers=30, why=MARKUP)
    room_config = RoomConfig(
        plugins=PLUGINS,
        advisors=(NO_WORKERS,),
        commentators=load_commentators(PACKAGED / "commentators"),
        players=(MARKUP, "Bo"),
        model=model_server.model(),
        logs=tmp_path,
    )
    with Room(InlineHost(latency=lambda _: 3), room_config) as room:
        play(room, 1500)
        room.result = Result.VICTORY
    with PageServer() as server:
        server.show(room.log)
        page.goto(server.url)
        page.get_by_label("Pause").click()
        yield page


def test_a_live_game_draws_and_asks_nothing_of_any_other_address(page, tmp_path):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    game = ("--opponent", "zerg", "--seed", 1, "--max-minutes", 2, "--data", tmp_path)
    with warroom("play", "--watch", "--realtime", *game) as url:
        page.goto(url)
        expect(page.locator("#matchup")).to_contain_text("Protoss against Zerg")
        expect(page.locator("#follow")).to_have_attribute("aria-pressed", "true")
        before = page.locator("#map").screenshot()
        expect(page.locator("#clock")).not_to_have_text(re.compile("^0:0[0-3]"))

        assert page.locator("#map").screenshot() != before
        assert page.evaluate(PIXELS_OF, "--ours") > 20
        assert page.evaluate(PIXELS_OF, "--theirs") == 0  # They are under fog.
        expect(page.locator("#commentary li").last).to_contain_text("Zerg")
        expect(page.locator("#actors")).to_contain_text("economics")
        expect(page.locator("#ticks")).to_contain_text("budget 500 ms")
    expect(page.locator("#follow")).to_be_hidden()
    assert all(each.startswith(url) for each in asked)


def test_seeking_shows_a_request_as_it_stood_then_and_the_clock_obeys(saved):
    request, clock = saved.locator("#requests li").last, saved.locator("#clock")
    seek(saved, 1490)
    expect(request).to_contain_text(re.compile(r"3\.00 s.*applied"))
    expect(saved.locator("#trust li")).to_contain_text(["latency"])

    seek(saved, 30)
    expect(clock).to_have_text("0:01 / 1:06")
    expect(request).to_contain_text("thinking")
    expect(saved.locator("#trust li")).to_contain_text(["No evidence yet"])

    saved.keyboard.press("ArrowRight")
    expect(request).to_contain_text("applied")
    saved.wait_for_timeout(500)
    expect(clock).to_have_text("0:11 / 1:06")

    saved.get_by_label("Speed").select_option("16")
    saved.get_by_label("Play").click()
    expect(saved.locator("#badges")).to_contain_text("Victory", timeout=12_000)


def test_model_text_and_names_stay_text_and_fit_a_phone(saved):
    saved.set_viewport_size({"width": 360, "height": 700})
    seek(saved, 100)
    saved.locator("#requests summary").last.click()

    expect(saved.locator("#requests pre").nth(2)).to_contain_text("What should we do?")
    for place in ("#matchup", "#requests summary", "#requests .detail", "#commentary"):
        expect(saved.locator(place).last).to_contain_text(MARKUP)
    expect(saved.locator("img")).to_have_count(1)  # The logo.
    assert saved.evaluate("document.documentElement.scrollWidth") == 360


def test_advice_is_shown_and_spoken_and_a_decline_closes_the_commitment(page, coached):
    page.add_init_script("speechSynthesis.speak = ({text}) => (document.title = text)")
    coached.step(supply_cap=100)
    page.goto(coached.url)
    expect(page.locator("#advice")).to_have_text("Nothing to fix right now.")
    page.get_by_text("Read aloud").click()

    coached.step(20)
    expect(page.locator("#advice")).to_contain_text(ADVICE)
    expect(page).to_have_title(re.compile(ADVICE))
    left = int(page.locator("#countdown").inner_text())
    coached.step(10)
    fewer = "|".join(map(str, range(1, left - 3)))  # The page may have been behind at first.
    expect(page.locator("#countdown")).to_have_text(re.compile(f"^({fewer})$"))

    with page.expect_response("**/decline"):
        page.get_by_role("button", name="Decline").click()
    coached.step()
    assert [each.outcome for each in coached.ended] == [Outcome.DECLINED]
    expect(page.locator("#advice-label")).to_contain_text("declined")
    expect(page.get_by_role("button", name="Decline")).to_be_disabled()


def test_another_site_that_knows_the_address_can_neither_read_nor_press(page, coached, tmp_path):
    commands = []
    coached.room.subscribe(CoachCommand, commands.append)
    coached.step(20)
    (tmp_path / "index.html").write_text("<p>Another site", "utf-8")
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        page.goto(f"http://127.0.0.1:{site.server_port}")
        outcomes = page.evaluate(
            """async ([url, id]) => {
                const frame = Object.assign(document.createElement("iframe"), {src: url});
                await new Promise((onload) => document.body.append(Object.assign(frame, {onload})));
                const tries = await Promise.allSettled([
                    fetch(url + "feed"),
                    fetch(url + "feed", {mode: "no-cors"}),
                    fetch(url + "decline", {method: "POST", body: id, mode: "no-cors"}),
                ]);
                return tries.map((each) => each.status);
            }""",
            [coached.url, commands[0].id],
        )
        site.shutdown()
    coached.step()

    assert outcomes == ["rejected"] * 3
    assert page.frames[1].locator("#decline").count() == 0
    assert coached.ended == []


def test_a_replay_shows_structures_and_fights(page, tmp_path):
    game = MadeUp(minutes=3, names=("Ada", "<b>Bo"))
    game.them.loses("MARINE", 8, at(2), to="STALKER")
    with warroom("watch", save(game, tmp_path / "game.SC2Replay")) as url:
        page.goto(url)
        page.get_by_label("Pause").click()
        maps = []
        for seconds in (60, 90, 125):
            seek(page, at(0, seconds))
            expect(page.locator("#clock")).to_contain_text(f"{timestamp(at(0, seconds))} /")
            maps.append(page.evaluate("document.getElementById('map').toDataURL()"))

        assert maps[0] == maps[1] != maps[2]
        assert page.evaluate(PIXELS_OF, "--theirs") > 0
        seek(page, at(2, 20))
        expect(page.locator("#commentary")).to_contain_text("8 Marines")
        expect(page.locator("#requests")).to_be_hidden()
        expect(page.locator("#lead")).to_contain_text(re.compile(r"Ada \d+%, <b>Bo \d+%"))
