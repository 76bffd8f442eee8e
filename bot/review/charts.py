"""The charts on a review's page."""

from bot.pages.chart import Chart
from bot.review.report import Review
from bot.review.tournament import MEASURES, peers

TITLES = {
    "workers": "Workers",
    "income": "Income a minute",
    "bank": "Bank",
    "army": "Army value",
}


def chances(review: Review) -> Chart:
    chart = Chart("Your chance of winning", end=review.end, top=100)
    curve = [(each.loop, 100 * each.p) for each in review.win_probability]
    chart.mark_percentages()
    chart.mark_minutes()
    if review.decided_loop:
        chart.shade("decided", review.decided_loop, review.end)
    for style, side in (("ahead", max), ("behind", min)):
        chart.area(style, [(0, 50), *((x, side(y, 50)) for x, y in curve), (review.end, 50)])
    chart.line("you", curve)
    for letter, swing in zip("ABCDEFGH", review.turning_points, strict=False):
        chart.pin(letter, swing.end, 100 * swing.after)
    return chart


def measures(review: Review) -> list[Chart]:
    others, charts = peers(review.matchup, review.starting_workers), []
    for measure in MEASURES:
        ours, theirs = (
            [(now.loop, getattr(now, measure)) for now in series]
            for series in (review.economy, review.opponent_economy)
        )
        bands = [(x, band) for x, _ in ours if others and (band := others.band(measure, x))]
        top = max([*(y for _, y in ours + theirs), *(band.p75 for _, band in bands)])
        chart = Chart(TITLES[measure], end=review.end, top=top)
        chart.mark_minutes()
        chart.area("peers", [(x, b.p75) for x, b in bands] + [(x, b.p25) for x, b in bands[::-1]])
        chart.line("them", theirs)
        chart.line("you", ours)
        charts.append(chart)
    return charts


def supply(review: Review) -> Chart:
    cap = [(now.loop, min(200, now.supply_made)) for now in review.economy]
    used = [(now.loop, now.supply) for now in review.economy]
    chart = Chart("Supply", end=review.end, top=max(y for _, y in cap + used))
    chart.mark_minutes()
    for block in review.supply_blocks:
        chart.shade("behind", block.loop, block.end)
    chart.line("cap", cap)
    chart.line("you", used)
    return chart
