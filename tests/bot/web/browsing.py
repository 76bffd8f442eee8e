"""Starting the page, and moving about in it."""

import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect


@contextmanager
def warroom(*arguments):
    """The real command, for as long as the block lasts. Yields the page's address."""
    command = [sys.executable, "-m", "bot.cli", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            yield next(line for line in process.stderr if b"Watch at" in line).split()[-1].decode()
        finally:
            process.terminate()
            assert b"Traceback" not in process.communicate()[1]


def seek(page, loop):
    """Once the log has arrived that far."""
    expect(page.locator("#seek")).not_to_have_attribute("max", "0")
    while int(page.locator("#seek").get_attribute("max")) < loop:
        page.wait_for_timeout(50)
    page.locator("#seek").fill(str(loop))
