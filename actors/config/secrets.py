"""Hiding whatever looks like a key or a password, in a message that quotes a user's file."""

import re

HIDDEN = "[hidden]"

# Any part of an address but its scheme and host can carry a credential.
_ADDRESS = re.compile(r"(?<![a-z])([a-z]{2,10}://)([^\s'\"]*@)?([^\s'\"/?#]*)([^\s'\"]*)", re.I)
_LABELLED = re.compile(r"(\b(?:Bearer|Basic) +|(?i:key|token|secret|password)=)[^\s'\"]+")
_QUOTED = re.compile(r"(?<=['\"])[^\s'\"]+")
# A word with a slash beside it is part of a file's path, which the message is there to give.
_BARE = re.compile(r"(?<![\w+=/\\-])[\w+=-]++(?![/\\]|\.(?i:ya?ml))")
_KEY_PREFIX = re.compile(
    r"(?<![a-z0-9])(?:(?:sk|pk|rk|gsk|hf|xai|gh[opsu]|github_pat|glpat|xox.|pplx|nvapi)[-_]"
    r"|AIza|AKIA|eyJ)[\w-]{4}",
    re.I,
)
_RUN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+")
SHORTEST_KEY = 12
_TELLING = re.compile(
    r"(?i:secret|passw|-key-|-token-)"
    r"|^(?=.{28})[A-Za-z]+(-[A-Za-z]+){3,}$"  # A passphrase. A model's name has digits.
    r"|\d{12}|\w{41}|[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}"
)


def mask_secrets(text: str) -> str:
    """A word that is hidden in error costs little, since the message gives its line."""
    text = _ADDRESS.sub(_scheme_and_host, text)
    text = _LABELLED.sub(rf"\1{HIDDEN}", text)
    for words in (_QUOTED, _BARE):
        text = words.sub(lambda word: HIDDEN if _looks_secret(word[0]) else word[0], text)
    return text


def _scheme_and_host(address: re.Match[str]) -> str:
    scheme, user, host, rest = address.groups()
    return f"{scheme}{f'{HIDDEN}@' if user else ''}{host}{f'/{HIDDEN}' if rest[1:] else rest}"


def _looks_secret(word: str) -> bool:
    if "://" in word:
        return False  # Its secrets are already hidden.
    if _KEY_PREFIX.search(word):
        return True
    if len(word) < SHORTEST_KEY or re.fullmatch("[A-Z]+(_[A-Z]+)+", word):
        return False  # That is how a variable is named.
    # People write in long runs of letters, where a key keeps changing case or turning to digits.
    parts = [_RUN.findall(part) for part in re.split(r"[\W_]", word)]
    is_jumbled = any(len(runs) >= 4 and len("".join(runs)) < 4.5 * len(runs) for runs in parts)
    return is_jumbled or bool(_TELLING.search(word))
