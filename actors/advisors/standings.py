"""Where each advisor stands, as `warroom trust` shows it."""

from collections.abc import Iterable, Sequence

from actors.advisors.advisor import subject_of
from actors.advisors.schema import AdvisorFile
from actors.trust.overview import Row, row_of
from protocol.advice import RULES
from protocol.roles import NON_ADVISOR_ROLES, role_order
from protocol.trust import Standing


def advisor_rows(
    standings: Iterable[Standing], advisors: Sequence[AdvisorFile], *, only_these: bool = False
) -> list[Row]:
    """Each advisor as it last played, or with `only_these`, as its file now stands."""
    played = [
        each
        for each in standings
        if each.subject.role not in NON_ADVISOR_ROLES
        and (not only_these or _is_current(each, advisors))
    ]
    untried = (Standing(subject_of(advisor)) for advisor in advisors)
    newest = {(each.subject.name, each.subject.source): each for each in (*untried, *played)}
    rows = (row_of(newest[key]) for key in sorted(newest))
    return sorted(rows, key=lambda row: role_order(row.role))


def _is_current(standing: Standing, advisors: Sequence[AdvisorFile]) -> bool:
    model_id = None if standing.subject.source == RULES else standing.subject.source
    return any(subject_of(advisor, model_id) == standing.subject for advisor in advisors)
