"""`warroom playbook`."""

from typing import Annotated

from typer import Argument

from bot.cli.options import Config, Data, Json


def playbook(
    name: Annotated[
        str | None, Argument(metavar="[NAME]", help="An archetype, or part of a name: zerg, roach.")
    ] = None,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Check the playbook and list it, or show one archetype with its tells and counters."""
    from actors.opponent.classifier_models import load_classifiers
    from bot.cli.playbook.view import entry_of, entry_view, listing, matching
    from bot.cli.terminal import console, print_json

    classifiers = load_classifiers(config)
    found = matching(name or "", classifiers.playbook)
    if json:
        print_json([entry_of(each, classifiers) for each in found])
    elif name and len(found) == 1:
        console().print(entry_view(found[0], classifiers))
    else:
        console().print(listing(found, classifiers))
