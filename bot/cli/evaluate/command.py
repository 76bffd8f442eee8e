"""`warroom evaluate`."""

from bot.cli.options import Config, Data, Jobs, Json, Replays, Skip


def evaluate(
    replays: Replays,
    skip: Skip = None,
    jobs: Jobs = None,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Score the opponent reads and win probability on replays, against rule-made labels."""
    from actors.config.folder import data_folder
    from actors.opponent.classifier_models import load_classifiers
    from bot.cli.evaluate.view import evaluation_report
    from bot.cli.terminal import console, print_json, tell
    from bot.training.folders import read_games, replays_except
    from bot.training.scoring import evaluation

    paths, classifiers = replays_except(replays, skip or ()), load_classifiers(config)
    cache = data_folder(data) / "replays"
    games = read_games(paths, classifiers.playbook, cache=cache, jobs=jobs, tell=tell)
    result = evaluation(games, classifiers)
    if result.trained_on:
        tell(f"The models were trained on {result.trained_on} of these games: the scores flatter.")
    if json:
        print_json(result)
    else:
        console().print(evaluation_report(result))
