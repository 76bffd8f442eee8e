"""A battle on the page, in Chromium."""

from playwright.sync_api import expect

from bot.game.battle_log import record
from bot.web.server import PageServer
from protocol.catalogue import DEFAULT_PATCH
from sc2sim.battles import Matchup, parse_army


def test_a_battle_fills_the_page_and_plays_at_the_games_own_speed(page, tmp_path):
    armies = (parse_army("6 stalker"), parse_army("3 marine"))
    with PageServer() as server:
        server.show(record(Matchup(armies, DEFAULT_PATCH), 0, tmp_path))
        page.goto(server.url)

        expect(page.locator("#badges")).to_contain_text("One simulated run")
        expect(page.get_by_label("Speed")).to_have_value("1")
        expect(page.locator("#trust-panel")).to_be_hidden()
        page.get_by_label("Speed").select_option("16")
        expect(page.locator("#lead")).to_contain_text("First army won")
