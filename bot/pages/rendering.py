"""Filling in a page. Whatever is put in it stays text."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined


def render(package: str, template: str, **values: object) -> str:
    """A template of this package, which can use the shared parts and style sheet."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("bot.pages")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(values)
