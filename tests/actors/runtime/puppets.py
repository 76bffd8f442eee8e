"""Actors that do as a test says, and one way to drive a host or the harness."""

from actors.runtime import Context
from actors.testing import Harness
from protocol.cases import Cases, StrategyChosen
from protocol.game import GameStarted
from protocol.message import ActorFailed, Message, Notice
from protocol.moments import Moment
from protocol.snapshot import Snapshot
from protocol.tick import Situation
from protocol.trust import Baselines, Standings

PATIENCE_S = 20
State = GameStarted | Standings | Baselines | Cases | StrategyChosen


class Do(Message, frozen=True):
    what: object  # A function of the context.


class Note(Message, frozen=True):
    text: object


class Heard(Message, frozen=True):
    log: list


class Puppet:
    def __init__(self, closed=None):
        self.log = []
        self.close = closed

    def receive(self, message: Do | Note | Snapshot | Situation | Moment | State, ctx: Context):
        if isinstance(message, Do):
            message.what(ctx)
        elif message == Note("report"):
            ctx.send(Heard(list(self.log)))
        else:
            self.log.append(message)


class Stranger(Puppet):
    foreign = True


def fail(error):
    def step(_):
        raise error

    return Do(step)


class OnHost:
    """One actor, named ann. `problems` is what a user would be told."""

    def __init__(self, host, actor):
        self.host, self.heard, self.problems = host, [], []
        host.subscribe(Heard, ActorFailed, Notice)
        host.spawn("ann", lambda: actor)

    def tell(self, *messages):
        for message in messages:
            self.host.send(message, to="ann")
            self.host.settle(PATIENCE_S)
        self._listen(0)

    def wait_for_a_problem(self):
        if not self.problems:
            self._listen(PATIENCE_S)
        return self.problems[0]

    def close(self):
        self.host.stop()

    def _listen(self, seconds):
        while message := self.host.take(seconds):
            if isinstance(message, Heard):
                self.heard.append(message.log)
            else:
                self.problems.append(message.text if isinstance(message, Notice) else message.error)
                seconds = 0


class InHarness:
    def __init__(self, actor):
        self.harness, self.problems = Harness(actor, name="ann"), []

    @property
    def heard(self):
        return [each.log for each in self.harness.sent(Heard)]

    def tell(self, *messages):
        for message in messages:
            self._noting_failure(self.harness.receive, message)

    def wait_for_a_problem(self):
        self._noting_failure(self.harness.advance, PATIENCE_S)
        return self.problems[0]

    def close(self):
        self.harness.close()

    def _noting_failure(self, step, argument):
        try:
            step(argument)
        except AssertionError as failure:
            self.problems.append(str(failure))
