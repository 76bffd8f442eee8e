import os
import subprocess
import sys

import pytest

from actors.runtime.log import DEBUG_VARIABLE

SCRIPT = """
from actors.runtime import InlineHost
from bot.cli.main import app, main

@app.command()
def broken():
    InlineHost().spawn_foreign("mine", lambda: 1 / 0)

main()
"""


@pytest.mark.parametrize(
    ("options", "variable", "shown"), [([], "0", False), (["--debug"], "", True), ([], "1", True)]
)
def test_tracebacks_go_to_standard_error_only_if_asked_for(options, variable, shown):
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, *options, "broken"],
        env=os.environ | {DEBUG_VARIABLE: variable},
        capture_output=True,
        text=True,
        check=True,
    )

    assert done.stdout == ""
    assert ("Traceback" in done.stderr) if shown else done.stderr == ""
