import subprocess
import sys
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


NOISY = """
import atexit, ctypes, os, subprocess, sys
from bot.cli.terminal import print_json, prints_aside

with prints_aside():
    print("print")
    sys.__stdout__.write("stream\\n")
    os.write(1, b"descriptor\\n")
    subprocess.run([sys.executable, "-c", "print('child')"])
    ctypes.CDLL("ucrtbase" if os.name == "nt" else None).puts(b"extension")
    atexit.register(print, "farewell")
print_json([1])
"""


def test_nothing_that_a_plugin_writes_gets_into_the_json():
    run = subprocess.run([sys.executable, "-c", NOISY], capture_output=True, text=True)

    assert run.stdout == "[1]\n"
    said = {"print", "stream", "descriptor", "child", "extension", "farewell"}
    assert set(run.stderr.split()) == said
