from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.opponent.cascade import RESEARCH_UNSEEN, Cascade
from actors.opponent.classifier_models import load_classifiers, playbook_in
from actors.opponent.observed_build import Clue, ObservedBuild
from actors.opponent.playbook import Playbook
from actors.opponent.signs import parse
from benchmarks.fact_checks import contradictions
from benchmarks.plain_reading import read_plainly
from bot.reading.clues import clues_of
from bot.reading.opponent import PlayedBuilds, reads_of
from bot.replay import Change, Death, PlayerFacts, load
from bot.review.named_builds import named_builds, opening_in
from protocol.catalogue import Race
from protocol.facts import Side
from protocol.pace import Pace
from tests.bot.replay.games import NATURAL, THEIR_SIDE, MadeUp, at


def named(replay, seat=1):
    player = replay.player(seat)
    return named_builds(PlayedBuilds(replay, player, playbook_in()), PlayerFacts(player, Side.US))


def twilight(*research, **game):
    made_up = MadeUp(**game)
    made_up.me.builds("GATEWAY", at(0, 40), at(1, 26))
    made_up.me.builds("NEXUS", at(1, 24), at(2, 35), pos=NATURAL)
    made_up.me.builds("TWILIGHTCOUNCIL", at(2, 31) + 1, at(3, 7))
    made_up.me.upgrades += [Change(loop, kind) for kind, loop in research]
    return made_up


@pytest.mark.parametrize(
    ("research", "name"),
    [
        ([("BLINKTECH", at(5))], "protoss_blink_opener"),
        ([("ADEPTPIERCINGATTACK", at(4, 40))], "protoss_glaive_adepts"),
        ([("CHARGE", at(4, 40)), ("BLINKTECH", at(5, 50))], "protoss_charge_opener"),
        ([("CHARGE", at(6, 10)), ("BLINKTECH", at(6, 50))], "protoss_charge_opener"),
        ([], "protoss_gateway_expand"),
    ],
)
def test_a_twilight_council_is_named_for_what_it_researched_first(research, name):
    assert opening_in(named(twilight(*research).replay())) == name


def test_the_evidence_gives_the_times_and_no_read_comes_before_them():
    replay = twilight(("CHARGE", at(4, 40))).replay()
    (build,) = named(replay)
    assert str(build) == "Charge opener: Twilight Council at 2:31 and Charge finished at 4:40."
    reads = {loop: read.archetype for loop, read in reads_of(replay, 2, playbook_in())}
    assert (reads[at(4, 30)], reads[at(5)]) == ("unknown", "protoss_charge_opener")


def test_a_missing_natural_is_not_held_against_a_game_that_ended_first():
    assert named(MadeUp(minutes=3).replay()) == ()
    (build,) = named(MadeUp(minutes=5).replay())
    assert str(build) == "One-base Protoss: no second Nexus at 4:00."


def test_a_cancelled_structure_names_nothing():
    game = twilight(("CHARGE", at(4, 40)))
    game.me.builds("DARKSHRINE", at(3, 10), None, death=Death(at(3, 20), NATURAL))
    assert opening_in(named(game.replay())) == "protoss_charge_opener"


@pytest.mark.parametrize(("workers", "name"), [(12, "zerg_pool_first"), (8, "zerg_twelve_pool")])
def test_with_eight_workers_the_same_time_is_earlier(workers, name):
    game = MadeUp(Race.ZERG, workers=workers)
    game.me.builds("SPAWNINGPOOL", at(0, 45), at(1, 31))
    (build,) = named(game.replay())
    assert (build.archetype, str(build.evidence)) == (name, "Spawning Pool at 0:45")


NAMES = ["Hatchery", "Drone", "Roach", "Lair", "proxy Hatchery", "proxy Lair", "Burrow"]
KINDS = st.lists(st.sampled_from(NAMES), min_size=1, max_size=2).map(" or ".join)
SIGNS = st.tuples(
    st.sampled_from(["", "no ", "2 ", "under 3 "]),
    KINDS,
    st.sampled_from(["", " by 3:00", " by 7:00"]),
    st.just("") | KINDS.map(" before {}".format),
).map("".join)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(SIGNS, min_size=1, max_size=2), st.sampled_from(["pool_first", "lurkers"]))
def test_any_signature_of_a_users_can_be_put_into_words(signs, name):
    game = MadeUp(Race.ZERG, workers=8, minutes=9)
    game.me.morphs(game.me.builds("HATCHERY", at(1), at(2), pos=THEIR_SIDE), at(4), "LAIR")
    game.me.has("ROACH", 2, born=at(7))
    game.me.upgrades.append(Change(at(5), "BURROW"))
    replay, signature = game.replay(), (parse(", ".join(signs), Race.ZERG),)
    playbook = Playbook([replace(playbook_in()[f"zerg_{name}"], signature=signature)])
    played = PlayedBuilds(replay, replay.player(1), playbook)
    for build in named_builds(played, PlayerFacts(replay.player(1), Side.US)):
        assert "nothing" not in build.evidence.text
        assert build.evidence.facts or all(sign.under for sign in signature[0].signs)


@pytest.mark.parametrize("against", [Race.PROTOSS, Race.TERRAN, Race.ZERG])
def test_a_live_read_is_never_sure_of_what_a_twilight_council_researches(against):
    seen = {"GATEWAY": 40, "NEXUS": 84, "CYBERNETICSCORE": 94, "TWILIGHTCOUNCIL": 150}
    observed = ObservedBuild(Race.PROTOSS, (Clue(at(0, s), kind) for kind, s in seen.items()))
    cascade = Cascade(load_classifiers(), Race.PROTOSS, against)
    assert max(cascade.read(observed, at(m)).confidence for m in (3, 4, 5, 6)) <= RESEARCH_UNSEEN


@pytest.mark.parametrize(
    ("file", "seat", "title"),
    [
        ("ladder/7a908f7050b3", 1, "Charge opener"),
        ("ladder/5daea193a1d8", 2, "Charge opener"),
        ("ladder/2429a724e8d3", 1, "Glaive Adepts"),
        ("ladder/ef62e8d67d91", 2, "Hatch first, fast third"),
        ("ladder/98687f772852", 1, "One-base Terran"),
        ("ladder/e363a0b8dce2", 1, "Proxy or hidden Hatchery"),
        ("odd/eight-worker-start", 1, "Pool first"),
        ("odd/eight-worker-start", 2, "Oracle opener"),
        ("odd/eight-worker-start-2", 1, "Reaper expand"),
        ("odd/eight-worker-start-2", 2, "Charge opener"),
    ],
)
def test_real_openings_are_named_on_evidence_that_is_so(shared_data, file, seat, title):
    path = shared_data / f"replays/{file}.SC2Replay"
    builds = named(load(path), seat)
    facts = [fact for build in builds for fact in build.evidence.facts]
    assert builds[0].title == title
    assert facts
    assert list(contradictions(facts, read_plainly(path), seat)) == []


def test_a_real_eight_worker_game_is_read_live(shared_data):
    replay = load(shared_data / "replays/odd/eight-worker-start.SC2Replay")
    clues = [clue for clue in clues_of(replay, replay.player(2)) if clue.loop <= at(4, 30)]
    cascade = Cascade(load_classifiers(), Race.PROTOSS, Race.ZERG, Pace(8))
    read = cascade.read(ObservedBuild(Race.PROTOSS, clues), at(4, 30))
    assert (read.archetype, read.confident) == ("protoss_oracle_opener", True)


def test_an_army_that_was_kept_up_is_named_once():
    game = MadeUp(Race.ZERG, minutes=30)
    for minute in (13, 19, 25):
        game.me.has("ULTRALISK", 8, born=at(minute))
    (army,) = (each for each in named(game.replay()) if "Ultralisk" in each.title)
    assert army.evidence.text.startswith("24 Ultralisks made from 12:00 to ")


@pytest.mark.parametrize(
    ("game", "name"),
    [("c3ca60cce628", "zerg_hatch_first"), ("b5159f06e27f", "protoss_glaive_adepts")],
)
def test_a_gasless_defence_is_no_flood_and_a_late_oracle_no_opener(shared_data, game, name):
    replay = load(next(shared_data.glob(f"replays/**/{game}.SC2Replay")))
    assert opening_in(named(replay, 2)) == name
