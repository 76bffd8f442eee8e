"""One client's conversation with the server: each request, and its response."""

from s2clientprotocol import common_pb2, error_pb2, query_pb2
from s2clientprotocol import sc2api_pb2 as api

from protocol.observation import RACES
from sc2sim.api.debug import UnsupportedError, carry_out
from sc2sim.api.game_data import game_data
from sc2sim.api.lobby import Lobby
from sc2sim.api.match import Match
from sc2sim.api.seat import Seat
from sc2sim.launch import GENERATED_MAPS, RULES_VERSION
from sc2sim.maps import MapError

BASE_BUILD = 92440  # burnysc2 reads snapshots by it: see `Unit.is_snapshot`.
GAME_OVER = "Game has already ended"


class RequestError(Exception):
    """A request that makes no sense just now."""


class Session:
    def __init__(self, lobby: Lobby) -> None:
        self.quit = False
        self._lobby = lobby
        self._match: Match | None = None
        self._player: int | None = None
        self._options = api.InterfaceOptions()

    async def handle(self, request: api.Request) -> api.Response:
        response, kind = api.Response(id=request.id), request.WhichOneof("request")
        try:
            if self._match and kind != "observation":
                await self._match.keep_time()
            handler = getattr(self, f"_on_{kind}", None)
            if handler is None:
                raise UnsupportedError(f"the request {kind}")
            answer = getattr(response, kind or "")
            answer.SetInParent()
            await handler(getattr(request, kind or ""), answer)
        except UnsupportedError as what:
            response.error.append(f"The simulator does not support {what}")
            if self._match and self._player in self._match.seats:
                self._playing()[1].unmodelled[str(what)] += 1
            if self._match is None or self._match.over:
                self._lobby.tell(f"Not modelled: {what}.")
        except RequestError as error:
            response.error.append(str(error))
        if response.error:
            response.ClearField("response")
        response.status = self._status()
        return response

    async def leave(self) -> None:
        if self._match:
            await self._match.leave(self._player)
        self._match = self._player = None

    def _status(self) -> "api.Status.ValueType":
        if self.quit or self._match is None:
            return api.quit if self.quit else api.launched
        return (
            api.init_game
            if self._player is None
            else api.ended
            if self._match.over
            else api.in_game
        )

    def _playing(self, *, live: bool = False) -> tuple[Match, Seat]:
        if self._match is None or self._player not in self._match.seats:
            raise RequestError("A game has not been started yet")
        if live and self._match.over:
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
        await self.leave()
        kinds = [each.type for each in request.player_setup]
        if len(kinds) != 2 or api.Participant not in kinds or api.Observer in kinds:
            answer.error = api.ResponseCreateGame.InvalidPlayerSetup
            answer.error_details = "The simulator plays one against one, and one must be a bot"
            return
        try:
            self._match = self._lobby.create(request)
        except MapError as error:
            answer.error, answer.error_details = api.ResponseCreateGame.InvalidMapPath, str(error)

    async def _on_join_game(
        self, request: api.RequestJoinGame, answer: api.ResponseJoinGame
    ) -> None:
        if request.race not in (*RACES, common_pb2.Random):
            raise UnsupportedError("joining without a race")
        if self._player is not None:
            await self.leave()
        match, host = (self._match, True) if self._match else await self._lobby.find()
        if not match.open:
            raise RequestError("The game is no longer open")
        self._match, self._player = match, match.admit(request, host=host)
        await match.started.wait()
        self._options.CopyFrom(request.options)
        self._playing()[1].view.placeholders = request.options.show_placeholders
        answer.player_id = self._player

    async def _on_leave_game(self, *_: object) -> None:
        await self.leave()

    async def _on_quit(self, *_: object) -> None:
        await self.leave()
        self.quit = True

    async def _on_data(self, _: api.RequestData, answer: api.ResponseData) -> None:
        match, _seat = self._playing()
        answer.CopyFrom(game_data(fixture.kind for fixture in match.setup.layout.fixtures))

    async def _on_game_info(self, _: api.RequestGameInfo, answer: api.ResponseGameInfo) -> None:
        match, seat = self._playing()
        answer.map_name = answer.local_map_path = match.setup.layout.name
        answer.player_info.extend(match.players_as_seen_by(seat.player.id))
        answer.start_raw.CopyFrom(seat.view.start_raw())
        answer.options.CopyFrom(self._options)

    async def _on_observation(
        self, request: api.RequestObservation, answer: api.ResponseObservation
    ) -> None:
        match, seat = self._playing()
        await match.keep_time(request.game_loop)
        seat.observe(answer)
        if match.over:
            answer.player_result.extend(match.results())

    async def _on_step(self, request: api.RequestStep, answer: api.ResponseStep) -> None:
        match, seat = self._playing()
        if match.setup.realtime:
            raise RequestError("A real-time game cannot be stepped")
        await match.step(seat.player.id, request.count or 1)
        answer.simulation_loop = match.running().world.loop

    async def _on_action(self, request: api.RequestAction, answer: api.ResponseAction) -> None:
        match, seat = self._playing(live=True)
        for action in request.actions:
            if action.HasField("action_chat"):
                match.say(seat.player.id, action.action_chat)
                answer.result.append(error_pb2.Success)
            else:
                answer.result.append(seat.act(action))

    async def _on_query(
        self, request: query_pb2.RequestQuery, answer: query_pb2.ResponseQuery
    ) -> None:
        self._playing()[1].answer(request, answer)

    async def _on_debug(self, request: api.RequestDebug, _: api.ResponseDebug) -> None:
        match, seat = self._playing(live=True)
        for order in request.debug:
            carry_out(match.running(), seat.player, order)
