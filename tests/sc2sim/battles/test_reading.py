import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protocol.catalogue import DEFAULT_PATCH, UNITS, Category, Race
from protocol.wording import plural
from sc2sim.battles import Army, BattleError, parse_army, read_matchups

SOLDIERS = [k for k in UNITS.values() if k.category is Category.ARMY and k.name == k.base]
quick = settings(max_examples=60, derandomize=True, deadline=None)
FIGHT = {
    "patch": "4.10.2",
    "loop": 9000,
    "sides": [
        {"race": "Zerg", "army": {"ROACH": 3}, "upgrades": ["ZERGMISSILEWEAPONSLEVEL1"]},
        {"race": "Terran", "army": {"MARINE": 5}, "upgrades": ["ENHANCEDSHOCKWAVES"]},
    ],
}


@quick
@given(
    st.dictionaries(
        st.sampled_from([k.name for k in SOLDIERS]), st.integers(1, 99), min_size=1, max_size=5
    ),
    st.sampled_from(["{n} {s}", "{n}x {s}", "{s} x{n}", "{s}: {n}", " {n}  {s} ", "{s} {n}"]),
    st.sampled_from([lambda k: k.name, lambda k: k.title.lower(), plural]),
)
def test_an_army_is_read_however_it_is_written(units, form, spell):
    text = ",".join(form.format(n=n, s=spell(UNITS[name])) for name, n in units.items())

    assert parse_army(text).units == units


@quick
@given(st.text("0123 ,x+/marine:*é\x1b", max_size=20))
def test_any_text_is_an_army_or_gets_a_message(text):
    try:
        assert sum(parse_army(text).units.values()) > 0
    except BattleError as error:
        assert str(error)  # noqa: PT017


def test_upgrades_bring_the_levels_before_them():
    army = parse_army("20 marine, Stimpack, combat shield, 2/1")
    infantry = {name for name in army.upgrades if "LEVEL" not in name or "INFANTRY" in name}

    assert army.race is Race.TERRAN
    assert infantry == {
        "STIMPACK",
        "SHIELDWALL",
        "TERRANINFANTRYWEAPONSLEVEL1",
        "TERRANINFANTRYWEAPONSLEVEL2",
        "TERRANINFANTRYARMORSLEVEL1",
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("8 stalkr", "no unit 'stalkr'. Did you mean 'Stalker'"),
        ("8 marine, stimpak", "no unit or upgrade 'stimpak'. Did you mean 'Stimpack'"),
        ("2 photon cannons", "Photon Cannons cannot be part of an army"),
        ("20 marines 2 medivacs", "Write it as in"),
        ("blink", "at least one unit"),
        ("0 marine", "at least one unit"),
        ("999999999 zergling", "may have 1,000 units"),
    ],
)
def test_a_wrong_army_says_what_is_wrong(text, message):
    with pytest.raises(BattleError, match=message):
        parse_army(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "fights.jsonl"
    path.write_bytes(f"{json.dumps(FIGHT)}\r\n\r\n{json.dumps(FIGHT)}".encode(encoding))

    matchups = read_matchups(path, DEFAULT_PATCH)

    assert list(matchups) == [1, 3]
    assert matchups[3].patch.version == "4.10.1"
    assert matchups[3].armies[0] == Army(Race.ZERG, {"ROACH": 3}, ("ZERGMISSILEWEAPONSLEVEL1",))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ROACH", "ROACHH", "Did you mean 'Roach'"),
        ("4.10.2", "latest", "not a version"),
        ('"upgrades"', '"upgrade"', "Did you mean 'upgrades'"),
        (": 3", ": -3", "cannot be -3"),
        ("]}]}", "", "line 2"),
    ],
)
def test_a_wrong_line_is_named(tmp_path, old, new, message):
    path, line = tmp_path / "fights.jsonl", json.dumps(FIGHT)
    path.write_text(f"{line}\n{line.replace(old, new)}\n")

    with pytest.raises(BattleError, match=message) as refused:
        read_matchups(path, DEFAULT_PATCH)
    assert "line 2" in str(refused.value)
