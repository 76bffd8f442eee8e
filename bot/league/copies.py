"""A league's own copies of its configs, with which it goes on when the packaged ones change."""

from pathlib import Path

from msgspec.structs import replace

from bot.league.config_bundle import ConfigBundle, Files, digest_of, pack, parts_of
from bot.league.design import Arm, LeagueError
from bot.league.files import explained
from bot.league.manifest import Manifest

# A manifest of format 1 does not say which parts were packaged. These were, in its day.
PACKAGED_IN_FORMAT_1 = {
    "advisors": "daa5ca57897c4c3c",
    "models.yaml": "5e384215c5bc8a48",
    "plugins.yaml": "30fcd9831e1b9362",
    "strategies": "47814f5bf3346a3b",
}


def copied_kit(arm: Arm, copy: Path) -> ConfigBundle:
    advisors = None if (copy / "advisors").is_dir() else "none"
    return pack(replace(arm, config=str(copy), advisors=advisors))


def restore(bundle: ConfigBundle, copy: Path) -> None:
    """Write what the copy lacks. What it has is never written over."""
    with explained(copy):
        present = {name for name in bundle.files if (copy / name).exists()}
        for name in sorted(present):
            if (copy / name).read_bytes() != bundle.files[name]:
                raise LeagueError(
                    f"{copy / name} is damaged or edited. Move it away, and it is written again"
                )
        bundle.unpack(copy, skip=present)


def is_whole(copy: Path, digest: str) -> bool:
    files = _files_in(copy)
    # Format 1 copied hidden files too, and a file manager may have added some since.
    return digest in (digest_of(files), digest_of(_visible(files)))


def resumed_kit(
    manifest: Manifest, wanted: ConfigBundle, copy: Path, digest: str
) -> ConfigBundle | None:
    """The bundle to go on with, or None if the user's own configs are not those that it had."""
    if wanted.digest == digest:
        return wanted
    if not is_whole(copy, digest):
        raise LeagueError(
            f"The {manifest.kind} cannot go on: its configs, and its copies of them in {copy}, "
            "have changed since it began. Give another --out"
        )
    kept = copied_kit(wanted.arm, copy)
    old, new = parts_of(kept.files), parts_of(wanted.files)
    changed = {part for part in old | new if old.get(part) != new.get(part)}
    recorded = manifest.packaged.get(wanted.arm.name, ())
    packaged = _packaged_in_format_1(copy) if manifest.format == 1 else recorded
    return kept if changed <= set(packaged) & set(wanted.packaged) else None


def _packaged_in_format_1(copy: Path) -> tuple[str, ...]:
    # Git for Windows checks text out with its own line ends.
    files = {name: text.replace(b"\r\n", b"\n") for name, text in _visible(_files_in(copy)).items()}
    parts = parts_of(files).items()
    return tuple(name for name, part in parts if digest_of(part) == PACKAGED_IN_FORMAT_1.get(name))


def _files_in(copy: Path) -> Files:
    with explained(copy):
        paths = (p for p in copy.rglob("*") if p.is_file() and p.parent.name != "__pycache__")
        return {path.relative_to(copy).as_posix(): path.read_bytes() for path in paths}


def _visible(files: Files) -> Files:
    return {name: text for name, text in files.items() if not Path(name).name.startswith(".")}
