"""The runtime's log: tracebacks, the stacks of hung actors, and dead letters."""

import logging
import os
import sys
import traceback

from protocol.wording import printable

DEBUG_VARIABLE = "WARROOM_DEBUG"

log = logging.getLogger("warroom.runtime")
log.addHandler(logging.NullHandler())  # Users get a notice, and the details only if they ask.


class _PrintableFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(printable, super().format(record).split("\n")))


_TO_STDERR = logging.StreamHandler()
_TO_STDERR.setFormatter(_PrintableFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))


def show_log() -> None:
    """Write the runtime's log to standard error, here and in processes started from now on.

    Example::

        show_log()  # As `warroom --debug` does.
    """
    os.environ[DEBUG_VARIABLE] = "1"
    show_log_if_asked()


def show_log_if_asked() -> None:
    if os.environ.get(DEBUG_VARIABLE, "").lower() not in ("", "0", "false"):
        log.addHandler(_TO_STDERR)
        log.setLevel(logging.DEBUG)


def log_hang(actor: str, thread: int | None) -> None:
    frame = sys._current_frames().get(thread or 0)
    stack = "".join(traceback.format_stack(frame)).rstrip() if frame else ""
    log.error("The %s actor does not return. It is at:\n%s", actor, stack)
