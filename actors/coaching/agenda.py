"""When to speak: one thing at a time, and only after the player has had the chance to see it."""

from collections import Counter, deque

from actors.coaching.needs import Need
from actors.coaching.position import Position
from actors.coaching.rules import RULES, Rule
from protocol.clock import loops
from protocol.coaching import CoachCommand, Domain, Outcome, Resolution, Topic, Urgency

COOLDOWN = loops(20)
BREATH = loops(4)  # Even a higher tier lets the last line be read.
MOST_A_MINUTE = 3
REST = loops(45)  # Before a topic comes up again. It doubles each time that it goes unheeded.
RESTS = {Topic.SUPPLY: loops(30), Topic.COUNTER: loops(90), Topic.UPGRADE: loops(60)}
CRISIS_REST = loops(20)
MOST_DOUBLINGS = 3


class Agenda:
    def __init__(self) -> None:
        self._since: dict[Rule, int] = {}
        self._open: dict[Domain, CoachCommand] = {}
        self._last: CoachCommand | None = None
        self._recent: deque[int] = deque(maxlen=MOST_A_MINUTE)
        self._raised: dict[tuple[Topic, bool], int] = {}
        self._unheeded: Counter[Topic] = Counter()

    def review(self, position: Position) -> list[Need]:
        """The needs that have outlasted their patience, most pressing first."""
        found = {rule: need for rule in RULES if (need := rule(position))}
        self._since = {rule: self._since.get(rule, position.loop) for rule in found}
        ripe = (
            need
            for rule, need in found.items()
            if position.loop >= self._since[rule] + loops(need.patience_s)
        )
        return sorted(ripe, key=lambda n: ([*Urgency].index(n.urgency), [*Topic].index(n.topic)))

    def allows(self, topic: Topic, urgency: Urgency, domain: Domain, loop: int) -> bool:
        crisis = urgency is Urgency.CRISIS
        rest = (CRISIS_REST if crisis else RESTS.get(topic, REST)) << self._unheeded[topic]
        if (topic, crisis) in self._raised and loop < self._raised[topic, crisis] + rest:
            return False
        standing = self._open.get(domain)
        if standing and not urgency.outranks(standing.urgency):
            return False
        if self._last is None:
            return True
        if crisis:
            return self._last.urgency is not urgency or loop >= self._last.loop + BREATH
        if len(self._recent) == MOST_A_MINUTE and loop < self._recent[0] + loops(60):
            return False
        pause = BREATH if urgency.outranks(self._last.urgency) else COOLDOWN
        return loop >= self._last.loop + pause

    def quiet_since(self) -> int:
        return self._last.loop if self._last else 0

    def said(self, command: CoachCommand) -> None:
        crisis = command.urgency is Urgency.CRISIS
        self._last = self._open[command.domain] = command
        self._raised[command.topic, crisis] = command.loop
        if not crisis:
            self._recent.append(command.loop)

    def ended(self, resolution: Resolution) -> None:
        command = resolution.command
        if self._open.get(command.domain) == command:
            del self._open[command.domain]
        match resolution.outcome:
            case Outcome.ENDORSED:
                self._unheeded[command.topic] = 0
            case Outcome.CHALLENGED:
                self._unheeded[command.topic] = min(
                    MOST_DOUBLINGS, self._unheeded[command.topic] + 1
                )
            case Outcome.DECLINED:
                self._unheeded[command.topic] = MOST_DOUBLINGS
