"""Builds as players write them."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.builds.files import LARGEST_TEXT, read_build
from bot.builds.played import is_routine
from bot.builds.text import parse_build
from protocol.catalogue import PRODUCTS, UNITS, Race
from protocol.clock import timestamp
from protocol.errors import WarroomError

CLEAN = "14 0:18 Pylon\n16 0:40 Gateway\n20 1:25 Nexus\n23 2:00 Stalker x2\n23 2:00 Warp Gate\n"
ROWS = [line.split(" ", 2) for line in CLEAN.splitlines()]


def each_row(template, head="", tail=""):
    rows = (template.format(*row, n=n) for n, row in enumerate(ROWS, 1))
    return head + "\n".join(rows) + tail


def brief(text):
    build = parse_build(text).build
    assert build.unread == ()
    return "; ".join(
        " ".join(filter(None, [str(s.supply or ""), s.loop and timestamp(s.loop), s.cue, s.label]))
        for s in build.steps
    )


@pytest.mark.parametrize(
    "text",
    [
        each_row("  {}\t  {}\t  {} (Chrono Boost)\t  Or when you like, as in game 2"),
        each_row("  {}   {}  {}  Keep making Zealots"),
        each_row("{1} {0} {2}"),
        each_row("{2} {0} {1}"),
        each_row("{2} ({0}, {1})"),
        each_row("{2} at {0} supply, {1}"),
        each_row("{2} @ {1} @ {0}"),
        each_row("{} – {} – {}"),
        each_row("[{1}] {0}/31: {2} // a remark"),
        each_row("{}, {}, {}"),
        each_row("{};{};{}"),
        each_row(
            "{n}. {} ~{} **{}**", "# 4 Gate\nBlink into Colossus\n\n", "\nStalkers are good now."
        ),
        each_row("{n},{},{},{}"),
        each_row("* {} {} [{}](https://example.org/Pylon_(1))", "My PvT, which holds a Reaper:\n"),
        each_row("| {} | {} | {} | Forge |", "| Supply | Time | Action | Notes |\n|:-|:-|:-|:-|\n"),
        each_row(
            "[tr]\n[td]{}[/td]\n[td]{}[/td]\n[td][b]{}[/b][/td]\n[/tr]", "[table]", "[/table]"
        ),
        each_row("[*]{} {} {}", "[list]", "[/list]").replace("\n", ""),
        each_row("<li>{}&nbsp;{} {}</li>", "<ul>", "</ul>"),
        each_row(
            '{n},"{2}",00:0{1},{0}.0,"one, and\ntwo"', "My build,,,,\n#,Unit,Time,Supply,Notes\n"
        ),
        each_row("{};{}:00;{};;", "sep=;\nSupply;Time;Action;;\n;;;;\n"),
        each_row("{},{}:00 AM,{}").replace(",0:", ",12:"),
        each_row("{} {} {}").replace("\n", ", "),
        "14 0:18 Pylon   20 1:25 Nexus\n16 0:40 Gateway   23 2:00 Stalker x2   23 2:00 Warp Gate",
        each_row("{} {} {}   || 13 0:12 Overlord"),
    ],
)
def test_a_build_reads_the_same_however_it_is_laid_out(text):
    assert parse_build(text).build == parse_build(CLEAN).build


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("14 depot, 16 rax, 16 gas", "14 Supply Depot; 16 Barracks; 16 Refinery"),
        ("14 pylon 16 gate 20 nat 20 core", "14 Pylon; 16 Gateway; 20 Nexus; 20 Cybernetics Core"),
        (
            "16 rax\n@100% Barracks: Reaper, Orbital\n@400 minerals - CC",
            "16 Barracks; @100% Barracks Reaper; @100% Barracks Orbital Command; "
            "@400 minerals Command Center",
        ),
        (
            "17 pool\nWhen the pool is done, 2 queens",
            "17 Spawning Pool; @100% Spawning Pool Queen x2",
        ),
        ("Widow Mine  @100% Fact", "@100% Factory Widow Mine"),
        ("20 2x Queens 4x lings", "20 Queen x2; 20 Zergling x4"),
        ("20 Queens\n24 a set of lings", "20 Queen; 24 Zergling x2"),
        ("3:30 8 roaches\n@100 gas ling speed", "3:30 Roach x8; @100 gas Metabolic Boost"),
        ("44 warren\n12 roaches\nroach speed", "44 Roach Warren; Roach x12; Glial Reconstitution"),
        ("13 ovie\n32 take your third", "13 Overlord; 32 Hatchery"),
        ("17\t0:52\tHatchery\tNatural\n19 natural hatchery", "17 0:52 Hatchery; 19 Hatchery"),
        ("40 ebay & stim + +1", "40 Engineering Bay; 40 Stimpack; 40 Weapons Level 1"),
        (
            "50 +1 melee and Zerg Ground Armor Level 1",
            "50 Melee Attacks Level 1; 50 Ground Carapace Level 1",
        ),
        ("22 Reactor on the Factory, tech lab", "22 Factory Reactor; 22 Tech Lab"),
        (
            "30 Gateway (x3)\n31 Zealot ×2\n32 double gas",
            "30 Gateway x3; 31 Zealot x2; 32 Assimilator x2",
        ),
        (
            "Pylon at the ramp\nGate -> Core -> Robo",
            "Pylon; Gateway; Cybernetics Core; Robotics Facility",
        ),
        ("14 Supply Depot\n15 SCV\n17 scout with an SCV\n18 pull 2 off gas", "14 Supply Depot"),
        ("40 ebay\n50 +1/+1", "40 Engineering Bay; 50 Weapons Level 1; 50 Armor Level 1"),
        ("20 Factory\n30 swap the Factory and Starport, then stim", "20 Factory; 30 Stimpack"),
        ("14 Extractor trick\n14 Overlord", "14 Overlord"),
        (
            "14 Depot\nThis hits at 5:30 with 16 Marines and 2 Medivacs.\n"
            "Marines should move out at 5:00\nWhen you see Banshees, get a Raven",
            "14 Supply Depot",
        ),
        ("16 Marine drop\n14 Depot", "14 Supply Depot"),
        ("12 Pool rush\n12 Pool\n14 ovie", "12 Spawning Pool; 14 Overlord"),
        ("1m30s Pylon\n100s Forge", "1:30 Pylon; 1:40 Forge"),
        ("Time,Unit,Count\n1.30,Zealot,12\n100,Forge,", "1:30 Zealot x12; 1:40 Forge"),
    ],
)
def test_players_own_words(text, steps):
    assert brief(text) == steps


def test_a_step_knows_which_of_its_kind_it_is():
    steps = parse_build(
        "Barracks\nBarracks x2\n5th rax\n3rd CC\nFactory Reactor\nreactor"
    ).build.steps
    assert [step.total for step in steps] == [1, 3, 5, 2, 1, 2]
    assert [steps[n].called for n in (2, 3)] == ["the fifth Barracks", "the third Command Center"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("18 Spawnig Pol", "Did you mean 'Spawning Pool'?"),
        ("Extracter", "Did you mean 'Extractor'?"),
        ("30 Roach Waren", "Did you mean 'Roach Warren'?"),
        ("20 Queen, Zerglnig x2", "Did you mean 'Zergling'?"),
        ("20,Queen,Zerglnig", "Did you mean 'Zergling'?"),
        ("20 qqqq", "nothing is called 'qqqq'"),
        ("20 Barracks", "a Zerg build has no Barracks"),
        ("20 1:75 Queen", "1:75 is not a time"),
        ("320 Queen", "supply goes up to 200"),
        ("20 Queen x0", "there cannot be 0"),
        ("20 1:30", "it names nothing"),
    ],
)
def test_a_step_that_is_not_understood_is_named(line, complaint):
    (unread,) = parse_build(f"13 Overlord\n\n{line}\n17 Hatchery").build.unread
    assert unread.startswith(f"Line 3, '{line}': ")
    assert complaint in unread


@pytest.mark.parametrize(
    ("text", "workers"),
    [("14 Pylon", 12), ("13 Overlord", 12), ("12 0:17 Pool", 12), ("12 Pool", None),
     ("11 Depot", 8), ("12 0:31 Pylon", 8), ("0:20 Pylon", None)],
)  # fmt: skip
def test_the_first_step_may_show_the_starting_workers(text, workers):
    assert parse_build(text).build.starting_workers == workers


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows(tmp_path, encoding):
    text = each_row("• {} – {} – {}").replace("x2", "×2").replace("\n", "\r\n")
    (file := tmp_path / "build.txt").write_bytes(text.encode(encoding))
    assert read_build(file).build == parse_build(CLEAN).build


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no step of a build"),
        (b"14 Pilon", "Did you mean 'Pylon'"),
        (b"PK\x03\x04\x14\x00\x06\x00", "Save a spreadsheet as CSV"),
        (b" " * (LARGEST_TEXT + 1), "limit of 200 KB"),
        (b"Pylon\n" * 301, "limit of 300 steps"),
        (b"a\n" * 1001, "limit of 1,000 lines"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_build_is_refused(tmp_path, content, cause):
    (file := tmp_path / "build.txt").write_bytes(content)
    with pytest.raises(WarroomError, match=cause):
        read_build(file)


def orderable(race):
    return [
        each
        for each in PRODUCTS.values()
        if each.race is race and each.ability and not is_routine(each.name)
        if getattr(each, "base", each.name) == each.name
    ]


RACES = [Race.PROTOSS, Race.TERRAN, Race.ZERG]


@pytest.mark.parametrize("race", RACES)
def test_every_title_means_its_own_product(race):
    steps = parse_build("\n".join(f"50 {each.title}" for each in orderable(race))).build.steps
    assert [step.kinds for step in steps] == [(each.name,) for each in orderable(race)]


@st.composite
def tables(draw):
    row = st.tuples(
        st.integers(10, 200),
        st.integers(10, 700),
        st.sampled_from(orderable(draw(st.sampled_from(RACES)))),
        st.sampled_from([2, 4, 12]),
    )
    rows = sorted(draw(st.lists(row, min_size=1, max_size=5)), key=lambda row: row[1])
    return [
        (str(supply), f"{s // 60}:{s % 60:02}", each.title + f" x{n}" * (each.name in UNITS))
        for supply, s, each, n in rows
    ]


@settings(max_examples=80, derandomize=True, deadline=None)
@given(tables(), st.permutations(range(3)), st.sampled_from(",;\t|"), st.sampled_from([0, 1]))
def test_columns_may_come_in_any_order_with_any_separator(rows, order, delimiter, quoting):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=quoting)
    writer.writerows([row[column] for column in order] for row in rows)
    assert brief(text.getvalue()) == "; ".join(map(" ".join, rows))


SCRAPS = (
    '14 0:18 x2 2x @100% gas Pylon rax +1 third when done ( ) [ ] " , ; - | # 1. supply ² ٣ 99999'
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*SCRAPS.split(), " ", " ", "\t"]) | st.text(max_size=2), max_size=12)
)
def test_any_line_is_a_step_or_is_accounted_for(scraps):
    line = "".join(scraps)
    build, remarks = parse_build(f"14 Pylon\n16 Gateway\n{line}")
    assert len(build.steps) >= 2
    if "Pylon" in line.split() and not set(line) & set("([{#~"):
        assert len(build.steps) > 2 or build.unread or remarks
