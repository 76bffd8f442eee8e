"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bot.game.options import Difficulty, GameKind, RaceChoice, Runtime

TIE_AT = Option(min=0.01, max=600, metavar="N", help="Call a tie at this game time.")

Advisors = Annotated[
    str | None, Option(metavar="DIR|none", help="The folder that holds the whole set of advisors.")
]
Budget = Annotated[
    float | None,
    Option(min=0, metavar="N", help="The most dollars that --llm may cost.  [default: no limit]"),
]
Config = Annotated[
    Path | None,
    Option(metavar="DIR", help="Each file or folder in it replaces the packaged one of that name."),
]
Data = Annotated[
    Path | None,
    Option(metavar="DIR", help="For the ledger and game logs.  [default: your user data folder]"),
]
Game = Annotated[GameKind, Option(help="The simulator, or an installed StarCraft II.")]
Host = Annotated[
    Runtime, Option(help="Threads, or one thread on which a seed always gives the same game.")
]
Json = Annotated[bool, Option("--json", help="Write JSON, and nothing else, to standard output.")]
Level = Annotated[Difficulty, Option(help="How well the opponent plays.")]
Llm = Annotated[
    str, Option(metavar="off|NAME", help="Answer from rules, or ask this entry of models.yaml.")
]
Map = Annotated[
    str | None, Option(metavar="NAME|FILE", help="A map's name, or a .sc2rec, .xz or .SC2Map file.")
]
MaxMinutes = Annotated[float, TIE_AT]
OwnRace = Annotated[
    RaceChoice | None,
    Option(case_sensitive=False, help="The bot's race.  [default: protoss, or the strategy's]"),
]
Realtime = Annotated[bool, Option("--realtime", help="Play at the speed of a live game.")]
Seed = Annotated[
    int | None,
    Option(
        min=0,
        max=2**32 - 1,
        metavar="N",
        help="Seeds the game and who is asked.  [default: a new one]",
    ),
]
Strategy = Annotated[
    str | None,
    Option(metavar="NAME", help="Play this strategy.  [default: the one that memory chooses]"),
]
Watch = Annotated[bool, Option("--watch", help="Show the war room at work in your browser.")]

# For the commands that read replays.
Replays = Annotated[list[Path], Argument(metavar="DIR...", help="Replays, or folders of them.")]
Skip = Annotated[
    list[str] | None, Option(metavar="NAME", help="Leave out folders of this name. Repeatable.")
]
Jobs = Annotated[
    int | None, Option(min=1, metavar="N", help="Processes that parse.  [default: one a core]")
]
ReplaysAtOnce = Annotated[
    int | None,
    Option(min=1, metavar="N", help="Replays at once.  [default: one a core, or one with --llm]"),
]
Viewpoint = Annotated[
    str | None, Option(metavar="ID|NAME", help="Whose side of a replay to take.  [default: 1]")
]
BuildPlayer = Annotated[
    str | None,
    Option(
        metavar="ID|NAME",
        help="Whose build to take from its replay.  [default: the player of your race]",
    ),
]
