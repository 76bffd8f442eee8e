import errno
import os
from unittest.mock import patch

import pytest
from aiohttp import web

from sc2sim.launch import SimulatorError
from tests.sc2sim.api.wire import running_server


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.EACCES, "error while attempting to bind"), os.strerror(errno.EACCES)),
        (OSError(10048, "only one usage is permitted"), "only one usage is permitted"),
        (OSError("could not bind on any address"), "could not bind on any address"),
    ],
)
def test_a_failure_to_listen_names_its_cause_on_every_system(error, cause):
    failing = patch.object(web.TCPSite, "start", side_effect=error)
    with failing, pytest.raises(SimulatorError) as caught, running_server():
        pass
    assert str(caught.value) == f"Cannot listen on 127.0.0.1:0: {cause}"
