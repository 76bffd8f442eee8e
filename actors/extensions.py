"""Users' extensions: the `install(setup)` functions that `plugins.yaml` lists."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from actors.config.user_code import import_name
from actors.config.yaml_file import Source, read_with_source
from actors.plugins.schema import PluginsFile, extension_target
from actors.runtime import describe_error
from actors.setup import Setup


@dataclass(frozen=True)
class Extension:
    """One line of `extensions`. It is called like any other `install`."""

    install: Callable[[Setup[Any]], object]
    source: Source
    place: int

    def __call__(self, setup: Setup[Any]) -> None:
        with _explained(self.source, self.place):
            if self.install(setup) is not None:
                raise TypeError("install(setup) must be a plain function that returns nothing")


def load_extensions(path: Path) -> tuple[Extension, ...]:
    """Those that this `plugins.yaml` lists, and no others."""
    chosen, source = read_with_source(path, PluginsFile)
    extensions = []
    for place, name in enumerate(chosen.extensions):
        with _explained(source, place):
            install = import_name(extension_target(name), path.parent)
            if not callable(install):
                raise TypeError("write module:function, as in mine:install")
        extensions.append(Extension(install, source, place))
    return tuple(extensions)


@contextmanager
def _explained(source: Source, place: int) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:  # It is the user's code, which can raise anything.
        name = source.data["extensions"][place]
        complaint = f"the extension {name} is broken: {describe_error(error)}"
        raise source.error(["extensions", place], complaint) from None
