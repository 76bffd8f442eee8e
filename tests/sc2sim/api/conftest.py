from contextlib import ExitStack

import pytest

from tests.sc2sim.api.wire import running_server


@pytest.fixture
def serve():
    """`serve(players=2)` gives a server with those settings."""
    with ExitStack() as stack:
        yield lambda **choices: stack.enter_context(running_server(**choices))


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def bot(server):
    return server.solo()
