"""The page for someone's own bot, from its requests to the pixels."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from bot.web.server import InPlay, PageServer
from bot.workbench.game_log import GameLog
from sc2sim.events import Began, Effects, Seen
from tests.sc2sim.api.wire import beside, running_server

MARKUP = "<img src=x onerror=alert(1)>"
COLOURS = {
    "lines": (255, 0, 255),
    "boxes": (0, 255, 0),
    "spheres": (255, 255, 0),
    "text": (255, 0, 0),
}
PIXELS_OF = """(wanted) => {
  const map = document.getElementById("map");
  const { data } = map.getContext("2d").getImageData(0, 0, map.width, map.height);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    count += wanted.every((each, part) => Math.abs(data[at + part] - each) < 75);
  }
  return count;
}"""


def play(bot):
    (hall,) = bot.units("COMMANDCENTER")
    bot.conjure("LIBERATOR", beside(hall, 8))
    (liberator,) = bot.units("LIBERATOR")
    bot.order(liberator, "MORPH_LIBERATORAGMODE", target_world_space_pos=beside(hall, 12))
    bot.step(100)
    bot.look()
    bot.step(30)
    bot.act(action_chat={"message": MARKUP})
    bot.order(hall, "UPGRADETOORBITAL_ORBITALCOMMAND")
    low, high = {"x": 50, "y": 50}, {"x": 90, "y": 90}
    shapes = {
        "lines": {"line": {"p0": low, "p1": high}},
        "boxes": {"min": low, "max": high},
        "spheres": {"p": high, "r": 15},
        "text": {"text": "WWWWWW", "world_pos": {"x": 70, "y": 30}},
    }
    draw = {k: [shapes[k] | {"color": dict(zip("rgb", COLOURS[k], strict=True))}] for k in shapes}
    draw["text"].append({"text": MARKUP, "virtual_pos": {"x": 0.9, "y": float("nan")}})
    bot.debug(draw=draw)
    bot.look()
    bot.ask(map_command={"trigger_cmd": f"crashed: KeyError: {MARKUP}\n{MARKUP * 9}"})
    bot.ask(leave_game={})


@pytest.fixture(scope="module")
def news():
    """Played on a thread, as Playwright has this one's event loop."""

    def run():
        with running_server(spectated=True) as server:
            play(server.solo())
            server.last_report()
            return [each for each in server.news if not isinstance(each, str)]

    with ThreadPoolExecutor() as thread:
        return thread.submit(run).result()


def logged(news, folder):
    began, *seen, report = news
    assert isinstance(began, Began)
    log = GameLog(folder, began)
    for each in seen:
        log.add(each)
    log.end(report)
    log.close()
    return log.path


@pytest.mark.parametrize("width", [390, 1400])
def test_a_bots_drawing_chat_refusals_and_crash_are_shown_as_text(page, news, tmp_path, width):
    page.set_viewport_size({"width": width, "height": 800})
    with PageServer() as server:
        server.show(logged(news, tmp_path))
        page.goto(server.url)
        page.locator("#report .bad button").click()
        page.get_by_text("Traceback").click()

        for place in ("#chat", "#screen-text", "#report .bad", "#report pre"):
            expect(page.locator(place)).to_contain_text(MARKUP)
        expect(page.locator("#refusals")).to_contain_text("TechRequirementsNotMet ×1")
        expect(page.locator("#trust-panel")).to_be_hidden()
        assert page.locator("main img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert all(page.evaluate(PIXELS_OF, colour) for colour in COLOURS.values())

        page.get_by_label("Drawing").uncheck()
        expect(page.locator("#screen-text")).to_be_empty()
        assert not page.evaluate(PIXELS_OF, COLOURS["lines"])


def test_a_liberators_circle_is_drawn_and_a_newer_game_is_offered(page, news, tmp_path):
    def has_effects(each):
        return isinstance(each, Seen) and any(isinstance(e, Effects) for e in each.entries)

    def last_picture():
        page.locator("#report .bad button").click()
        expect(page.locator("#screen-text")).to_contain_text(MARKUP)
        return page.evaluate("document.getElementById('map').toDataURL()")

    (effects,) = filter(has_effects, news)
    assert effects.entries[0].effects[0][0].startswith("LIBERATORTARGETMORPH")
    with PageServer() as server:
        in_play = InPlay(print, realtime=False)
        server.show(logged([each for each in news if each is not effects], tmp_path), in_play)
        page.goto(server.url)
        bare = last_picture()
        page.reload()
        assert last_picture() == bare

        server.show(logged(news, tmp_path / "next").rename(tmp_path / "next.jsonl.gz"), in_play)
        with page.expect_navigation():
            page.get_by_text("Watch the newer game").click()
        assert last_picture() != bare
