"""`league.json`: what a league was started with, and so what a resume must match."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal, Self
from uuid import uuid4

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from bot.game.room_config import world_of
from bot.league.design import USUAL_RACES, Arm, Bundle, Fixtures, LeagueBot, LeagueError
from bot.league.files import read_json

MANIFEST = "league.json"


class Manifest(Struct, frozen=True, kw_only=True):
    format: Literal[1, 2, 3, 4, 5] = 1  # Bots are at 3, other races at 4, and drills at 5.
    id: str
    world: str
    fixtures: Fixtures
    arms: Annotated[tuple[Arm, ...], Meta(min_length=1)]  # Without paths: the folder has copies.
    configs: tuple[str, ...]  # A digest of each arm's files.
    packaged: dict[str, tuple[str, ...]] = {}  # By arm, the parts that were not the user's own.
    data: str | None
    budget_usd: Annotated[float, Meta(ge=0)] | None
    bots: tuple[LeagueBot, ...] = ()  # By arm.
    rivals: tuple[LeagueBot, ...] = ()

    def __post_init__(self) -> None:
        if len({arm.name for arm in self.arms}) != len(self.configs):
            raise ValueError("its arms and configs do not match")
        if self.bots and (len(self.bots), len(self.rivals)) != (
            len(self.arms),
            len(self.fixtures.rivals),
        ):
            raise ValueError("its arms and bots do not match")

    @classmethod
    def new(
        cls,
        fixtures: Fixtures,
        bundles: Sequence[Bundle],
        data: Path | None,
        budget_usd: float | None,
    ) -> Self:
        return cls(
            format=5 if fixtures.drill else 2 if fixtures.races == USUAL_RACES else 4,
            id=uuid4().hex[:12],
            world=world_of(fixtures.game),
            fixtures=fixtures,
            arms=tuple(replace(bundle.arm, advisors=None, config=None) for bundle in bundles),
            configs=tuple(bundle.digest for bundle in bundles),
            packaged={bundle.arm.name: bundle.packaged for bundle in bundles},
            data=str(data.resolve()) if data else None,
            budget_usd=budget_usd,
        )

    @classmethod
    def read(cls, folder: Path, kind: str = "league") -> Self:
        if not (folder / MANIFEST).is_file():
            raise LeagueError(f"{folder} holds no {kind}: give a folder that --out has written")
        manifest = read_json(folder / MANIFEST, cls)
        if manifest.kind != kind:
            raise LeagueError(f"{folder} holds a {manifest.kind}: use `warroom {manifest.kind}`")
        if manifest.format == 1:
            return replace(manifest, fixtures=replace(manifest.fixtures, map_by_map=True))
        return manifest

    @property
    def kind(self) -> str:
        return "drill" if self.fixtures.drill else "league"

    @property
    def other_rules(self) -> str | None:
        """How the rules that it was played under differ from today's, if they do."""
        today = world_of(self.fixtures.game)
        if self.world == today:
            return None
        return f"was played under other rules ({self.world}) than this Warroom's ({today})"

    def differences(self, wanted: Self) -> Iterator[str]:
        """In all but the rules, and the configs, which `copies` compares."""
        if bool(self.bots) != bool(wanted.bots):
            yield f"it is one of {'bots' if self.bots else 'advisors'}"
        if self.data != wanted.data:
            yield f"it learns in {self.data or 'a ledger of its own'}"
        if len(self.arms) != len(wanted.arms):
            yield f"its arms are {', '.join(arm.name for arm in self.arms)}"
        fixtures = replace(wanted.fixtures, map_by_map=self.fixtures.map_by_map)
        pairs: list[tuple[Struct, Struct]]
        pairs = [(self.fixtures, fixtures), *zip(self.arms, wanted.arms, strict=False)]
        if self.fixtures.drill and fixtures.drill:
            pairs.insert(0, (self.fixtures.drill, fixtures.drill))
        for old, new in pairs:
            for key, value in asdict(old).items():
                if value != getattr(new, key):
                    shown = ", ".join(map(str, value)) if isinstance(value, tuple) else value
                    yield f"it has {key}: {'none' if shown == '' else shown}"
