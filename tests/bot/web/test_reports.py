"""Reviews and league reports, in Chromium."""

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from tests.bot.replay.forge import save
from tests.bot.replay.games import MadeUp, blocked

PHONE = {"width": 390, "height": 844}
LONG_NAME = "W" * 40
TEXT_THAT_IS_CUT = """() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const [cut, range] = [[], document.createRange()];
    while (walker.nextNode()) {
        const text = walker.currentNode;
        const room = text.parentElement.closest("td, .card, main").getBoundingClientRect();
        range.selectNode(text);
        const {right, width} = range.getBoundingClientRect();
        if (width && right > Math.min(room.right, innerWidth) + 1) cut.push(text.data);
    }
    return cut;
}"""


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    for day in range(10):  # Enough for every column of a record. The last has the most to show.
        setting = {"day": day, "names": ("Ada", LONG_NAME), "map": "Acre" if day else LONG_NAME}
        game = blocked(minutes=5, **setting) if day == 9 else MadeUp(minutes=1, **setting)
        last = save(game, folder / f"games/{day}.SC2Replay")
    for name, target in (("folder", last.parent), ("replay", last)):
        options = ("--player", 1, "--jobs", 1, "--data", folder / "data")
        run("review", target, *options, "--html", folder / f"{name}.html")
    run("league", "--games", 1, "--max-minutes", 0.1, "--jobs", 1, "--out", folder / "league")
    return folder


@pytest.mark.parametrize("name", ["replay.html", "folder.html", "league/report.html"])
def test_no_text_is_cut_and_nothing_scrolls_sideways(page, reports, name):
    page.goto((reports / name).as_uri())
    for width in (PHONE["width"], 700, 900, 1400):
        page.set_viewport_size(PHONE | {"width": width})

        assert page.evaluate(TEXT_THAT_IS_CUT) == []
        assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize("name", ["replay.html", "folder.html"])
def test_the_goal_is_on_a_phones_first_screen(page, reports, name):
    page.set_viewport_size(PHONE)
    page.goto((reports / name).as_uri())
    goal = page.locator(".goal h2").bounding_box()

    assert goal["y"] + goal["height"] < PHONE["height"] / 2
