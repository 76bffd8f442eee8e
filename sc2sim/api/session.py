"""One client's conversation with the server: each request, and its response."""

from time import monotonic

from google.protobuf.message import DecodeError
from s2clientprotocol import common_pb2, error_pb2, query_pb2
from s2clientprotocol import sc2api_pb2 as api

from protocol.observation import RACES
from sc2sim.api.debug import UnsupportedError, check_supported
from sc2sim.api.lobby import Lobby, PlayersError
from sc2sim.api.map_commands import obey
from sc2sim.api.match import HostedMatch
from sc2sim.api.seat import PlayerSeat
from sc2sim.launch import BASE_BUILD, GENERATED_MAPS, RULES_VERSION
from sc2sim.maps import MapError
from sc2sim.report import Crash, Departure

GAME_OVER = "Game has already ended"  # burnysc2 knows it by these words.


class RequestError(Exception):
    """A request that makes no sense just now."""


class Session:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._match: HostedMatch | None = None
        self._player: int | None = None
        self._options = api.InterfaceOptions()
        self._quit = False
        self._wants_map = False  # Whether it has asked for the map since its last frame.
        # burnysc2 fails if it hears of the end before the result, so they are told together.
        self._knows_result = False
        self._step: tuple[HostedMatch, int, bool] | None = None  # The game, its loop, and if over.
        self._step_began = 0.0

    async def handle(self, request: api.Request) -> api.Response:
        """Raises `DecodeError`."""
        response, kind = api.Response(id=request.id), request.WhichOneof("request")
        try:
            if kind is None:
                raise RequestError("The request is empty")
            if self._match and self._player:
                await self._match.keep_time(self._player)
            handler = getattr(self, f"_on_{kind}", None)
            if handler is None:
                raise UnsupportedError(f"the request {kind}")
            answer = getattr(response, kind)
            answer.SetInParent()
            await handler(getattr(request, kind), answer)
        except UnsupportedError as unsupported:
            for what in unsupported.args:
                response.error.append(f"The simulator does not support {what}")
                if self._player:
                    self._playing()[1].controls.unmodelled[what] += 1
                else:
                    self._lobby.tell(f"Not modelled: {what}.")
        except RequestError as error:
            response.error.append(str(error))
        if response.error:
            response.ClearField("response")
        response.status = self._status()
        self._note_step()
        return response

    def waited(self, seconds: float) -> None:
        """For the bot's latest request."""
        if self._step and not self._knows_result:
            self._playing()[1].clock.waited(seconds, self._step[1])

    def patience_s(self) -> float | None:
        """How much longer the bot may take over this step, if there is a limit."""
        limit = self._limit_s()
        return limit and self._step_began + limit - monotonic()

    def give_up(self) -> None:
        """The bot has run out of that time."""
        match, seat = self._playing()
        loop = match.running().world.loop
        cause = f"{'a step' if loop else 'its start'} took over {self._limit_s():g} s"
        seat.crash = seat.crash or Crash(cause, loop=loop)
        self.leave(Departure.HUNG)

    def prepare_next_step(self, response: api.Response) -> None:
        """While the bot thinks: after its frame or, if it asks for that at each step, the map."""
        if response.HasField("game_info"):
            self._wants_map = True
            self._playing()[0].running().prepare()
        elif response.HasField("observation"):
            if not self._wants_map:
                self._playing()[0].running().prepare()
            self._wants_map = False

    def leave(self, departure: Departure = Departure.LEFT) -> None:
        match, player = self._match, self._player
        self._match, self._player, self._knows_result = None, None, False
        self._step = None
        if match and player:
            match.leave(player, departure)

    def _note_step(self) -> None:
        match = self._match if self._player else None
        step = (match, match.running().world.loop, match.over) if match else None
        if step != self._step:
            self._step, self._step_began = step, monotonic()

    def _limit_s(self) -> float | None:
        settings = self._lobby.settings
        if self._step is None:
            return None
        return settings.step_limit_s if self._step[1] else settings.start_limit_s

    def _status(self) -> "api.Status.ValueType":
        if self._match is None:
            return api.quit if self._quit else api.launched
        if self._player is None:
            return api.init_game
        return api.ended if self._knows_result else api.in_game

    def _playing(self, *, live: bool = False) -> tuple[HostedMatch, PlayerSeat]:
        if self._match is None or self._player is None:
            raise RequestError("A game has not been started yet")
        if live and self._knows_result:
            raise RequestError(GAME_OVER)
        return self._match, self._match.seats[self._player]

    async def _on_ping(self, _: api.RequestPing, answer: api.ResponsePing) -> None:
        answer.game_version = answer.data_version = f"sc2sim-{RULES_VERSION}"
        answer.base_build = answer.data_build = BASE_BUILD

    async def _on_available_maps(
        self, _: api.RequestAvailableMaps, answer: api.ResponseAvailableMaps
    ) -> None:
        answer.local_map_paths.extend(GENERATED_MAPS)

    async def _on_create_game(
        self, request: api.RequestCreateGame, answer: api.ResponseCreateGame
    ) -> None:
        _check_text(request.local_map.map_path, request.battlenet_map_name)
        self.leave()
        try:
            self._match = self._lobby.create(request)
        except PlayersError as error:
            answer.error, answer.error_details = answer.InvalidPlayerSetup, str(error)
        except MapError as error:
            answer.error, answer.error_details = answer.InvalidMapPath, str(error)

    async def _on_join_game(
        self, request: api.RequestJoinGame, answer: api.ResponseJoinGame
    ) -> None:
        _check_text(request.player_name)
        if request.race not in (*RACES, common_pb2.Random):
            raise UnsupportedError("joining without a race")
        options = request.options
        # Layers of one pixel show nothing. ares-sc2 asks for them to unlock the cargo panel.
        layers = options.feature_layer.resolution
        if layers.x * layers.y > 1 or options.HasField("render"):
            raise UnsupportedError("feature layers and rendering")
        if options.raw_crop_to_playable_area:
            raise UnsupportedError("raw_crop_to_playable_area")
        if self._player:
            self.leave()
        self._match, self._player = await self._lobby.join(self._match, request)
        await self._match.started()
        self._options.CopyFrom(options)
        self._playing()[1].view.placeholders = options.show_placeholders
        answer.player_id = self._player

    async def _on_restart_game(self, *_: object) -> None:
        match, seat = self._playing()
        if len(match.seats) > 1:
            raise RequestError("Only a game of one bot can be restarted")
        self.leave()
        self._match, self._player = match.again(), seat.player.id
        self._playing()[1].view.placeholders = self._options.show_placeholders

    async def _on_leave_game(self, *_: object) -> None:
        self.leave()

    async def _on_quit(self, *_: object) -> None:
        self.leave()
        self._quit = True

    async def _on_map_command(self, request: api.RequestMapCommand, _: object) -> None:
        _check_text(request.trigger_cmd)
        obey(request.trigger_cmd, *self._playing(), may_tie=not self._lobby.settings.one_game)

    async def _on_data(self, _: api.RequestData, answer: api.ResponseData) -> None:
        match, _seat = self._playing()
        answer.CopyFrom(match.data)

    async def _on_game_info(self, _: api.RequestGameInfo, answer: api.ResponseGameInfo) -> None:
        match, seat = self._playing()
        match.describe(seat, answer)
        answer.options.CopyFrom(self._options)

    async def _on_observation(
        self, request: api.RequestObservation, answer: api.ResponseObservation
    ) -> None:
        match, seat = self._playing()
        await match.keep_time(seat.player.id, request.game_loop)
        match.observe(seat, answer)
        if match.over:
            answer.player_result.extend(match.results())
            self._knows_result = True

    async def _on_step(self, request: api.RequestStep, answer: api.ResponseStep) -> None:
        match, seat = self._playing()
        if match.setup.realtime:
            raise RequestError("A real-time game cannot be stepped")
        await match.step(seat.player.id, request.count or 1)
        answer.simulation_loop = match.running().world.loop

    async def _on_action(self, request: api.RequestAction, answer: api.ResponseAction) -> None:
        match, seat = self._playing(live=True)
        match.running().prepare()  # The built-in players answer the same frame, and do so first.
        for action in request.actions:
            if action.HasField("action_chat"):
                _check_text(action.action_chat.message)
                match.say(seat.player.id, action.action_chat)
                answer.result.append(error_pb2.Success)
            else:
                answer.result.append(seat.act(action))

    async def _on_query(
        self, request: query_pb2.RequestQuery, answer: query_pb2.ResponseQuery
    ) -> None:
        self._playing()[1].queries.answer(request, answer)

    async def _on_debug(self, request: api.RequestDebug, _: api.ResponseDebug) -> None:
        match, seat = self._playing(live=True)
        undone: list[str] = []
        if drawn := [order.draw for order in request.debug if order.HasField("draw")]:
            _check_text(*[label.text for draw in drawn for label in draw.text])
            seat.drawn = drawn
        for order in request.debug if not match.over else ():
            if order.HasField("draw"):
                continue
            try:
                check_supported(order)
            except UnsupportedError as unsupported:
                undone += unsupported.args
            else:
                seat.debug_commands.append(order)
        if undone:
            raise UnsupportedError(*undone)


def _check_text(*texts: object) -> None:
    """protobuf hands over a string that is not UTF-8 as bytes."""
    if any(isinstance(text, bytes) for text in texts):
        raise DecodeError
