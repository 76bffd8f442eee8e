from collections import Counter

from bot.cli.terminal import console, table


def test_a_table_too_wide_for_the_terminal_loses_nothing(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "60")
    headings = ["opponent", "blink-stalkers", "chargelot-archon", "four-gate", "robo", "skytoss"]
    row = ["terran:power", *(f"{wins}/12 (14-61%)" for wins in range(5))]

    console().print(table(headings, [row]))

    assert Counter("".join([*headings, *row])) <= Counter(capsys.readouterr().out)


def test_a_name_stays_whole_while_the_last_column_can_wrap(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "40")

    console().print(table(["name", "title"], [["terran_battlecruiser_rush", "A long way " * 4]]))

    assert "terran_battlecruiser_rush" in capsys.readouterr().out
