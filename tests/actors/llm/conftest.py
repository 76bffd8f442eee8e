import pytest

from actors.testing import ModelServer


@pytest.fixture(params=["anthropic", "openai"])
def model_server(request):
    """So every test that has a server runs against both APIs."""
    with ModelServer(api=request.param) as server:
        yield server
