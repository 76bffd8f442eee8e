"""The request path that advisors, the coach and commentators share.

News waits its turn in a `queue`. One of the `speakers` is chosen by trust. Its model is asked
through `actors.llm.calls`, and its rules stand in if that fails. The reply's `latency` is evidence.
"""
