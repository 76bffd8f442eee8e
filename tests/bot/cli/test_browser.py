import sys
from types import SimpleNamespace

import pytest

from bot.cli.browser import live_page
from bot.cli.terminal import prints_aside


@pytest.mark.parametrize("piped", [True, False])
def test_a_browser_is_invited_only_if_the_output_is_not_piped(piped, tmp_path, monkeypatch):
    invited = []
    monkeypatch.setattr("bot.cli.browser.invite", lambda url, person: invited.append(person))
    monkeypatch.setattr("bot.cli.browser.stay", lambda: None)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: not piped)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)

    with live_page(wanted=True, realtime=False) as follow, prints_aside():
        follow(SimpleNamespace(log=tmp_path / "game.log"))

    assert invited == [not piped]
