import pytest

from actors.trust.speakers import speaker_subject
from protocol.trust import Subject


@pytest.mark.parametrize(
    ("shaping", "fingerprint"),
    [(b"abc", "ba7816bf8f01"), ({"b": 2, "a": 1}, "43258cff783f")],
)
def test_fingerprints_stay_those_that_ledgers_already_hold(shaping, fingerprint):
    subject = speaker_subject("sage", "crisis", None, shaping)

    assert subject == Subject("sage", "crisis", "rules", fingerprint)
