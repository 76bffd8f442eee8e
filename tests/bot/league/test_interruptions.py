import os
from itertools import count

from bot.league.reports import write_reports
from bot.league.summary import summarise
from tests.bot.league.fakes import bundle, league_run


def test_a_league_that_is_stopped_before_any_one_write_resumes_to_the_same_end(
    tmp_path, monkeypatch
):
    bundles = [bundle(name=name, advisors="none", strategy="skytoss") for name in "ab"]
    monkeypatch.setattr("os.fsync", lambda _: None)

    def play(path):
        folder, results = league_run(path / "out", 1, bundles=bundles, data=path / "data")
        write_reports(folder.path, bundles, results, summarise(folder, results))
        return results.games, (folder.path / "opponents.csv").read_bytes()

    def stop_at(last):
        writes = count()

        def fsync(_):
            if next(writes) == last:
                raise KeyboardInterrupt

        return fsync

    whole = play(tmp_path / "whole")
    for last in count():
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", stop_at(last))
            try:
                play(tmp_path / str(last))
                break
            except KeyboardInterrupt:
                pass

        assert play(tmp_path / str(last)) == whole
    assert last > 10
