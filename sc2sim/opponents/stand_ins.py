"""Maps the real game's computer difficulties and builds to the built-in opponents."""

from random import Random

from s2clientprotocol import sc2api_pb2 as api

BUILDS = {
    api.Rush: "rush",
    api.Timing: "timing",
    api.Power: "power",
    api.Macro: "macro",
    api.Air: "air",
}
DIFFICULTIES = {
    **dict.fromkeys((api.VeryEasy, api.Easy), "easy"),
    **dict.fromkeys((api.Medium, api.MediumHard), "medium"),
    **dict.fromkeys((api.Hard, api.Harder, api.VeryHard), "hard"),
    **dict.fromkeys((api.CheatVision, api.CheatMoney, api.CheatInsane), "hard"),
}


def stand_in(
    build: "api.AIBuild.ValueType", difficulty: "api.Difficulty.ValueType", random: Random
) -> tuple[str, str, list[str]]:
    """Our build and difficulty, and a note on each that is not just what was asked for."""
    notes = []
    our_build = BUILDS.get(build) or random.choice(list(BUILDS.values()))
    if build not in BUILDS:
        notes.append(f"The opponent's build was left to chance, and is {our_build}")
    our_difficulty = DIFFICULTIES.get(difficulty, "easy")
    if difficulty not in DIFFICULTIES:
        notes.append("No difficulty was given, so the opponent is easy")
    elif (asked := api.Difficulty.Name(difficulty)).lower() != our_difficulty:
        fair = ", and does not cheat" if asked.startswith("Cheat") else ""
        notes.append(f"The {our_difficulty} opponent stands in for {asked}{fair}")
    return our_build, our_difficulty, notes
