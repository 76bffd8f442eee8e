"""Two hosts for the same actors: pykka threads, and an inline scheduler on a virtual clock."""

from actors.runtime.actor import Actor, Context, Timer
from actors.runtime.errors import describe_error
from actors.runtime.host import Host
from actors.runtime.inline import InlineHost
from actors.runtime.log import show_log
from actors.runtime.signature import ActorSignatureError, hears
from actors.runtime.threads import ThreadHost

__all__ = [
    "Actor",
    "ActorSignatureError",
    "Context",
    "Host",
    "InlineHost",
    "ThreadHost",
    "Timer",
    "describe_error",
    "hears",
    "show_log",
]
