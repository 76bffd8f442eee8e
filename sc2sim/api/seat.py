"""One bot's slot in a game: its actions and its observations."""

from msgspec.structs import replace
from s2clientprotocol import debug_pb2, error_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api

from protocol.geometry import Point
from sc2sim.abilities.commands import withheld
from sc2sim.api.queries import Queries
from sc2sim.api.refusals import RefusalLog
from sc2sim.api.step_clock import StepClock
from sc2sim.api.view import View
from sc2sim.engine.entities import SimPlayer
from sc2sim.engine.world import World
from sc2sim.players.controls import ActionResult, Controls
from sc2sim.report import Crash, SideReport


class PlayerSeat:
    def __init__(self, world: World, player: SimPlayer) -> None:
        self.player = player
        self.view = View(world, player)
        self.chat: list[api.ChatReceived] = []
        self.refusals = RefusalLog(world)
        self.clock = StepClock()
        self.crash: Crash | None = None
        self.drawn: list[debug_pb2.DebugDraw] = []  # Its latest drawing, until a log takes it.
        self.controls = Controls(world, player, self.refusals.note)
        self.queries = Queries(world, player, self.controls)
        self.debug_commands: list[debug_pb2.DebugCommand] = []  # For the next step.
        self._world = world
        self._frame: api.Observation | None = None
        self._actions: list[api.Action] = []
        self._owned: set[str] = set()

    def observe(self, response: api.ResponseObservation) -> None:
        """As in the game, what is done within a loop shows only in the next."""
        response.chat.extend(self.chat)
        self.chat.clear()
        if self._frame is not None and self._frame.game_loop == self._world.loop:
            response.observation.CopyFrom(self._frame)
            return
        self._frame = response.observation
        self._owned.update([u.kind.name for u in self.player.units.values() if not u.hallucination])
        news = self.view.observe(self._frame)
        response.actions.extend(self._actions)
        for failure in news.failures:
            unit, ability, result = failure
            response.action_errors.add(unit_tag=unit, ability_id=ability, result=result)
            self.controls.note_failure(failure)
        self._actions.clear()

    def added_to(self, side: SideReport) -> SideReport:
        """With what only a bot's seat knows."""
        return replace(
            side,
            crash=self.crash,
            steps=self.clock.times(),
            unmodelled=dict(self.controls.unmodelled),
            withheld={kind: lacks for kind in sorted(self._owned) if (lacks := withheld(kind))},
            refusals=self.refusals.groups(),
        )

    def act(self, action: api.Action) -> ActionResult:
        raw = action.action_raw
        if raw.HasField("toggle_autocast"):
            toggle = raw.toggle_autocast
            return self.controls.toggle_autocast(toggle.ability_id, toggle.unit_tags)
        if action.action_ui.HasField("cargo_panel"):
            return self.controls.unload_selected(action.action_ui.cargo_panel.unit_index)
        if raw.HasField("camera_move"):
            spot = raw.camera_move.center_world_space
            self.view.camera = Point(spot.x, spot.y)
            return error_pb2.Success
        if not raw.HasField("unit_command"):
            parts = raw.ListFields() or action.ListFields()
            name = parts[0][0].name if parts else "with no content"
            self.controls.unmodelled[f"the action {name}"] += 1
            return error_pb2.NotSupported
        order = raw.unit_command
        result = self.controls.order(
            order.ability_id, order.unit_tags, _target(order), queue=order.queue_command
        )
        if result == error_pb2.Success:
            self._actions.append(api.Action(action_raw=raw, game_loop=self._world.loop))
        return result


def _target(order: raw_pb2.ActionRawUnitCommand) -> Point | int | None:
    if order.HasField("target_world_space_pos"):
        return Point(order.target_world_space_pos.x, order.target_world_space_pos.y)
    return order.target_unit_tag if order.HasField("target_unit_tag") else None
