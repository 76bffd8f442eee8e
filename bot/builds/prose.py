"""Which rows around a build are its titles or its prose, though they name units."""

from bot.builds.names import meanings
from bot.builds.rows import LEAST_SUPPLY, Reading

PREPOSITIONS = ("at", "in", "on", "to", "for", "with", "near", "from")
FIRST_STEPS = {"PYLON", "SUPPLYDEPOT", "OVERLORD"}


def is_prose(reading: Reading) -> bool:
    """As "Stalkers are good here" is, and "Pylon at the ramp" is not."""
    remarks = (item.remark for item in reading.items if len(item.remark) > 1)
    runs_on = any(words[0].lower() not in PREPOSITIONS for words in remarks)
    is_wordy = runs_on or any(len(phrase.split()) > 2 for phrase in reading.strange)
    return is_wordy and not reading.leads_with_that


def count_titles(readings: list[Reading]) -> int:
    """How many rows come before a build that has figures: "4 Gate" is no step of it."""
    named = [index for index, reading in enumerate(readings) if reading.items]
    placed = [i for i in named if readings[i].is_placed and not is_prose(readings[i])]
    if 2 * len(placed) <= sum(not is_prose(readings[index]) for index in named):
        return 0
    if placed[1:] and _is_named_for_a_supply(readings[placed[0]], readings[placed[1]]):
        return placed[0] + 1
    return next((i for i in range(placed[0]) if _is_first_step(readings[i])), placed[0])


def _is_named_for_a_supply(reading: Reading, following: Reading) -> bool:
    """As "16 Marine drop" and "12 Pool rush" are."""
    item, next_item = reading.items[0], following.items[0]
    next_supply = next_item.supply or max(next_item.before, default=0)
    goes_back = LEAST_SUPPLY <= next_supply <= max(item.before, default=0)
    has_more_words = bool(item.remark) and item.remark[0].lower() not in PREPOSITIONS
    return goes_back and has_more_words and not (item.time or _is_first_step(reading))


def _is_first_step(reading: Reading) -> bool:
    """Or a slip for one. Either way it is not to be taken for a title."""
    if not reading.items:
        return reading.leads_with_that
    return any(each.kinds[0] in FIRST_STEPS for each in meanings(reading.items[0].name).values())
