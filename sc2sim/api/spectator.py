"""Tells of a game as one bot sees it, for its log. It changes nothing in the game."""

from collections import deque
from math import inf

from msgspec.structs import replace
from s2clientprotocol import sc2api_pb2 as api

from protocol.ids import GameIds
from protocol.observation import snapshot_of, start_of
from sc2sim.api.drawing import LONGEST_TEXT, drawing_of
from sc2sim.api.seat import PlayerSeat
from sc2sim.engine.world import World
from sc2sim.events import Began, Chat, Effects, Entry, Refused, Seen, Steps, Tell
from sc2sim.players.sight import Sight

FRAME_LOOPS = 22
EFFECT_LOOPS = 4  # Some effects are over between two frames.
EARLY_CHAT = 100


class Spectator:
    def __init__(self, game: str, world: World, seat: PlayerSeat, tell: Tell) -> None:
        self.seat = seat
        self._game = game
        self._world = world
        self._tell = tell
        self._sight = Sight(world, seat.player)
        self._ids: GameIds | None = None  # Once it has begun.
        self._latest: api.Observation | None = None
        self._dead: list[int] = []
        self._early: deque[Entry] = deque(maxlen=EARLY_CHAT)
        self._effects = Effects([])
        self._framed = self._effects_at = -inf

    @property
    def begun(self) -> bool:
        return self._ids is not None

    def begin(
        self,
        data: api.ResponseData,
        info: api.ResponseGameInfo,
        frame: api.Observation,
        seed: int,
        players: tuple[str, str],
    ) -> None:
        self._ids = GameIds(data)
        start = start_of(data, info, frame, self._ids, game=self._game)
        self._tell(Began(start, seed, players, self.seat.player.id))
        self._show(*self._early)

    def see(self, frame: api.Observation) -> None:
        loop = frame.game_loop
        if self._latest is not None and loop == self._latest.game_loop:
            return
        self._latest = frame
        self._dead += frame.raw_data.event.dead_units
        if loop >= self._effects_at + EFFECT_LOOPS:
            self._effects_at = loop
            self._show_effects()
        if loop >= self._framed + FRAME_LOOPS:
            self._framed = loop
            self.show_frame()

    def hear(self, speaker: int, chat: api.ActionChat) -> None:
        ours, team_only = speaker == self.seat.player.id, chat.channel == api.ActionChat.Team
        self._show(Chat(chat.message[:LONGEST_TEXT], ours, team_only))

    def show_frame(self) -> None:
        """The bot's latest, with all that it has done since the one before."""
        if self._latest is None or self._ids is None:
            return
        seat, snapshot = self.seat, snapshot_of(self._latest, self._ids, game=self._game)
        entries: list[Entry] = [replace(snapshot, dead=tuple(self._dead))]
        self._dead.clear()
        if seat.drawn:
            entries.append(drawing_of(seat.drawn))
            seat.drawn = []
        if refused := seat.refusals.take_new():
            entries.append(Refused(refused))
        self._show(*entries, Steps(seat.clock.take_new()))

    def _show_effects(self) -> None:
        effects = Effects(
            [
                (zone.effect or "", place, zone.radius, zone.player is self.seat.player)
                for zone in self._sight.zones()
                for place in zone.line or [zone.pos]
            ]
        )
        if effects != self._effects:
            self._effects = effects
            self._show(effects)

    def _show(self, *entries: Entry) -> None:
        if not self.begun:  # The other bot can be quicker to start.
            self._early += entries
        elif entries:
            self._tell(Seen(self._game, self._world.loop, list(entries)))
