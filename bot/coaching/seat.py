"""The coach as burnysc2 sees it: it watches the player's seat, speaks, and gives no orders."""

from msgspec.structs import replace
from sc2.game_state import ChatMessage

from actors.room import Room
from bot.coaching.student import Student
from bot.game.player import WarroomBot
from protocol.builds import BuildEnded
from protocol.coaching import CoachCommand, Declined, Resolution, Urgency
from protocol.game import GameStarted
from protocol.snapshot import Snapshot

REFUSALS = ("no", "n", "nope", "skip")
COLOURS = {
    Urgency.CRISIS: (255, 80, 80),
    Urgency.STRATEGIC: (90, 220, 255),
    Urgency.ECONOMIC: (130, 255, 130),
}
SCREEN_PLACE = (0.02, 0.2)


class CoachSeat(WarroomBot):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._unsaid: list[CoachCommand] = []
        self._showing: CoachCommand | None = None
        room.subscribe(CoachCommand, self._unsaid.append)
        self._news: list[BuildEnded] = []
        room.subscribe(BuildEnded, self._news.append)
        room.subscribe(Resolution, self._take_down)

    async def act(self, snapshot: Snapshot) -> None:
        if self._showing and any(map(self._is_refusal, self.state.chat)):
            self._room.send(Declined(self._showing.id, game=snapshot.game))
        self._room.tick(snapshot)
        self.client.game_step = self._room.pace(realtime=self.realtime)
        while self._news:
            await self.client.chat_send(self._news.pop().text, team_only=True)
        while self._unsaid:
            await self.tell(self._unsaid.pop(0))
        if shown := self._showing:  # Screen text lasts one step.
            self.client.debug_text_screen(shown.text, SCREEN_PLACE, COLOURS[shown.urgency], 16)

    async def tell(self, command: CoachCommand) -> None:
        self._showing = command
        await self.client.chat_send(_without_markup(command.text), team_only=True)

    def _take_down(self, resolution: Resolution) -> None:
        if resolution.command == self._showing:
            self._showing = None

    def _is_refusal(self, line: ChatMessage) -> bool:
        return line.player_id == self.player_id and line.message.strip(" .!").lower() in REFUSALS


class StudentSeat(CoachSeat):
    """Two war rooms on one seat. Every order comes from the student's."""

    def __init__(self, room: Room, student: Student) -> None:
        super().__init__(room)
        self._student = student

    def begin(self, start: GameStarted) -> None:
        super().begin(start)
        self._student.room.start(replace(start, game=self._student.room.game))

    async def act(self, snapshot: Snapshot) -> None:
        commands = self._student.play(replace(snapshot, game=self._student.room.game))
        await self.order(commands)
        self._student.room.pace()
        await super().act(snapshot)

    async def tell(self, command: CoachCommand) -> None:
        await super().tell(command)
        self._student.hear(command)


def _without_markup(text: str) -> str:
    """The game's chat reads tags in angle brackets, and a leading slash as a command."""
    return text.replace("<", "(").replace(">", ")").lstrip("/")
