"""Evidence of a speaker's speed, from a reply or from the lack of one."""

from actors.runtime import Context
from protocol.llm import Fault
from protocol.trust import Dimension, Evidence, Subject


def score_latency(
    subject: Subject,
    fault: Fault | None,
    ctx: Context,
    *,
    game: str,
    late: bool = False,
    about: str = "",
) -> None:
    """A fault of the provider, the account or a cap is not the speaker's, and is no evidence."""
    if fault in (None, Fault.TIMEOUT, Fault.UNUSABLE):
        in_time = not late and fault is not Fault.TIMEOUT
        ctx.send(Evidence(subject, Dimension.LATENCY, float(in_time), about=about, game=game))
