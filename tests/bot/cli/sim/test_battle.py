import gzip
import json

from bot.game.battle_log import record
from protocol.catalogue import DEFAULT_PATCH
from sc2sim.battles import Matchup, fight, parse_army


def line(roaches, marines):
    sides = [
        {"race": "Zerg", "army": {"ROACH": roaches}, "upgrades": [], "lost_share": 0.5},
        {"race": "Terran", "army": {"MARINE": marines}, "upgrades": []},
    ]
    return json.dumps({"patch": "5.0.14", "sides": sides}) + "\n"


def test_two_typed_armies_get_a_verdict(warroom):
    run = warroom("sim", "battle", "6 stalker", "4 marine, stimpack", "--runs", 2)

    assert "of 6 Stalker" in run.out
    assert "The first army wins. The average of 2 simulated runs" in run.out


def test_each_line_of_a_file_gets_a_line_of_json_whatever_is_beside_it(warroom, tmp_path):
    (tmp_path / "f.jsonl").write_text(line(5, 2) + line(1, 9))

    whole = warroom("sim", "battle", "f.jsonl", "--json", "--runs", 2).out.splitlines()
    alone = warroom("sim", "battle", "f.jsonl", "--json", "--runs", 2, "--line", 2).out

    first, second = (json.loads(each)["lost_share"] for each in whole)
    assert first[0] < first[1]
    assert second[0] > second[1]
    assert alone.strip() == whole[1]


def test_a_bad_line_stops_the_command_before_anything_is_fought(warroom, tmp_path):
    (tmp_path / "f.jsonl").write_text(line(5, 2) + line(1, 9).replace("MARINE", "MARIN"))

    run = warroom("sim", "battle", "f.jsonl", "--json")

    assert run.out == ""
    assert "f.jsonl, line 2: There is no unit 'MARIN'. Did you mean 'Marine'?" in run.code


def test_the_watched_battle_is_the_first_run(tmp_path):
    armies = (parse_army("6 stalker"), parse_army("6 marine"))

    log = record(Matchup(armies, DEFAULT_PATCH), 3, tmp_path)

    entries = [json.loads(each) for each in gzip.decompress(log.read_bytes()).splitlines()[1:]]
    frames = [entry for _, entry in entries if entry["type"] == "Frame"]
    dead = fight(armies, runs=1, seed=3).lost[1]["MARINE"]
    assert [len(frame["enemy"]) for frame in (frames[0], frames[-1])] == [6, 6 - dead]
