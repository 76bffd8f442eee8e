import json
import runpy

import pytest

from actors.runtime import InlineHost, describe_error
from protocol.errors import WarroomError
from protocol.message import ActorFailed


def error_from(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source)
    with pytest.raises(Exception) as caught:  # noqa: PT011
        runpy.run_path(str(path))
    return caught.value


@pytest.mark.parametrize(
    ("source", "begins"),
    [
        ("import json\njson.loads('')", "JSONDecodeError: Expecting value"),
        ("import yaml\nyaml.safe_load('[')", "ParserError: "),
        ("from protocol.clock import loops\nloops(None)", "TypeError: "),
        ("x = 1\ndef f(:", "SyntaxError: invalid syntax ("),
        ("import ast\nast.literal_eval('1 +')", "SyntaxError: invalid syntax ("),
        ("class Odd(Exception): __str__ = None\nraise Odd", "Odd ("),
    ],
)
def test_an_error_is_placed_in_the_users_own_file(tmp_path, source, begins):
    said = describe_error(error_from(tmp_path / "mine.py", source))

    assert said.startswith(begins)
    assert said.endswith("(mine.py, line 2)")


def test_an_installed_extension_is_blamed_rather_than_the_library_that_it_calls(tmp_path):
    error = error_from(tmp_path / "site-packages" / "mine.py", "import yaml\nyaml.safe_load('[')")

    assert describe_error(error).endswith("(mine.py, line 2)")


def test_a_message_meant_for_users_has_no_type_before_it():
    assert describe_error(WarroomError("No such map.")) == "No such map."


def test_a_users_actor_that_cannot_be_built_is_quarantined():
    host = InlineHost()
    host.subscribe(ActorFailed)

    host.spawn_foreign("mine", lambda: json.loads(""))

    failure = host.take(0)
    assert (failure.actor, failure.quarantined) == ("mine", True)
    assert "test_errors.py, line" in failure.error
