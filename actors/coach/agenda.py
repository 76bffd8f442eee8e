"""When to speak: one thing at a time, and only after the player has had the chance to see it."""

from collections import Counter, deque

from actors.coach.needs import Need
from actors.coach.position import Position
from actors.coach.rules import RULES, UNDER_ATTACK, Rule
from protocol.clock import loops
from protocol.coaching import (
    COMPLIANCE,
    CoachCommand,
    CountDelta,
    Domain,
    Kills,
    Outcome,
    Resolution,
    Topic,
    Urgency,
)

COOLDOWN = loops(20)
PAUSE_BETWEEN_LINES = loops(4)  # Even a higher tier lets the last line be read.
MOST_A_MINUTE = 3
REST = loops(45)  # Before a topic comes up again. It doubles each time that it goes unheeded.
WEAR = 0.25  # And it grows by this share with each mention, but for supply.
SAME_ORDER = loops(40)
RESTS = {
    Topic.SUPPLY: loops(30),
    Topic.READ: loops(120),
    Topic.COUNTER: loops(90),
    Topic.UPGRADE: loops(60),
}
CRISIS_REST = loops(20)
MOST_DOUBLINGS = 3
MATTERS_OF_TASTE = {Topic.READ, Topic.COUNTER, Topic.UPGRADE}
MOST_SUGGESTIONS = 2  # Of one such thing that the player does not take up.
MORE_ARMY = {Topic.SPEND, Topic.ARMY, Topic.DEFEND}  # These all end in the same order.


class Agenda:
    def __init__(self) -> None:
        self.mentions: Counter[Topic] = Counter()
        self._since: dict[Rule, int] = {}
        self._open: dict[Domain, CoachCommand] = {}
        self._last: CoachCommand | None = None
        self._recent: deque[int] = deque(maxlen=MOST_A_MINUTE)
        self._raised: dict[tuple[Topic, bool], int] = {}
        self._unheeded: Counter[Topic] = Counter()
        self._passed_over: Counter[str | None] = Counter()

    def review(self, position: Position) -> list[Need]:
        """The needs that have outlasted their patience, most pressing first."""
        rules = UNDER_ATTACK if position.fight_at_home else RULES
        found = {rule: need for rule in rules if (need := rule(position))}
        self._since = {rule: self._since.get(rule, position.loop) for rule in found}
        ripe = (
            need
            for rule, need in found.items()
            if position.loop >= self._since[rule] + loops(need.patience_s)
        )
        return sorted(ripe, key=lambda n: ([*Urgency].index(n.urgency), [*Topic].index(n.topic)))

    def allows(self, need: Need, loop: int) -> bool:
        standing = self._open.get(need.domain)
        # Not past its window: a slow judge or a lost commitment must not silence a domain.
        busy = standing and loop <= standing.loop + standing.window + PAUSE_BETWEEN_LINES
        if standing and busy and not need.urgency.outranks(standing.urgency):
            return False
        calm_read = need.topic is Topic.READ and need.urgency is not Urgency.CRISIS  # Soon stale.
        if self._passed_over[_suggestion(need)] >= (1 if calm_read else MOST_SUGGESTIONS):
            return False
        return self._rested(need, loop) and self._may_speak(need.urgency, loop)

    def quiet_since(self) -> int:
        return self._last.loop if self._last else 0

    def _rested(self, need: Need, loop: int) -> bool:
        topic, last = need.topic, self._last
        if need.urgency is Urgency.CRISIS:
            return self._crisis_rested(need, loop)
        if last and loop < last.loop + SAME_ORDER and {last.topic, topic} <= MORE_ARMY:
            return False
        wear = 0 if topic is Topic.SUPPLY else WEAR * max(0, self.mentions[topic] - 1)
        since, rest = self._raised.get((topic, False)), RESTS.get(topic, REST) * (1 + wear)
        return since is None or loop >= since + rest * (1 << self._unheeded[topic])

    def _crisis_rested(self, need: Need, loop: int) -> bool:
        """However often it went unheeded, a crisis is never left unsaid for long."""
        since = self._raised.get((need.topic, True))
        stale = self._unheeded[need.topic] or isinstance(need.predicate, Kills)
        return since is None or loop >= since + (SAME_ORDER if stale else CRISIS_REST)

    def _may_speak(self, urgency: Urgency, loop: int) -> bool:
        if self._last is None:
            return True
        if urgency is Urgency.CRISIS:
            return (
                self._last.urgency is not urgency or loop >= self._last.loop + PAUSE_BETWEEN_LINES
            )
        if len(self._recent) == MOST_A_MINUTE and loop < self._recent[0] + loops(60):
            return False
        pause = PAUSE_BETWEEN_LINES if urgency.outranks(self._last.urgency) else COOLDOWN
        return loop >= self._last.loop + pause

    def said(self, command: CoachCommand) -> None:
        crisis = command.urgency is Urgency.CRISIS
        self._last = self._open[command.domain] = command
        self._raised[command.topic, crisis] = command.loop
        self.mentions[command.topic] += 1
        if not crisis:
            self._recent.append(command.loop)

    def ended(self, resolution: Resolution) -> None:
        command = resolution.command
        if self._open.get(command.domain) == command:
            del self._open[command.domain]
        if COMPLIANCE.get(resolution.outcome) == 0 and (product := _suggestion(command)):
            self._passed_over[product] += 1
        match resolution.outcome:
            case Outcome.ENDORSED:
                self._unheeded[command.topic] = 0
            case Outcome.CHALLENGED:
                self._unheeded[command.topic] = min(
                    MOST_DOUBLINGS, self._unheeded[command.topic] + 1
                )
            case Outcome.DECLINED:
                self._unheeded[command.topic] = MOST_DOUBLINGS


def _suggestion(advice: Need | CoachCommand) -> str | None:
    """The product asked for, where a player may well have a plan that does without it."""
    optional, wanted = advice.topic in MATTERS_OF_TASTE, advice.predicate
    return wanted.products[0] if optional and isinstance(wanted, CountDelta) else None
