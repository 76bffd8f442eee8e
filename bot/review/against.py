"""A finished review, held against a build."""

from bot.builds.comparison import Attempt
from bot.builds.verdict import Comparison, judge
from bot.review.report import Review
from protocol.builds import Build
from protocol.catalogue import patch_of

AT_HOME = ("your main", "your expansion")


def against(build: Build, review: Review) -> Comparison:
    fights_at_home = (each.loop for each in review.battles if each.place.endswith(AT_HOME))
    attempt = Attempt(
        review.orders,
        [(each.loop, each.supply) for each in review.economy],
        review.starting_workers,
        patch_of(review.version),
        attacked=min(fights_at_home, default=None),
        shows_production=False,
    )
    return judge(build, attempt)
