"""Getting the module's files to Foundry."""

from __future__ import annotations

import json
import os
import shutil
import sys
import zipfile
from pathlib import Path

import platformdirs

from convalesce.api.errors import Refused
from convalesce.api.text import Text
from convalesce.host.database import cannot_write

MODULE_ID = "convalesce"
MODULE = Path(__file__).parent / "module"


def usual_folders() -> list[Path]:
    """Where Foundry keeps its user data on this platform, unless it is told otherwise."""
    folders = [Path(platformdirs.user_data_dir("FoundryVTT", False))]
    if sys.platform not in ("win32", "darwin"):
        folders += [Path.home() / "FoundryVTT", Path.home() / "foundrydata"]
    moved = os.environ.get("FOUNDRY_VTT_DATA_PATH")
    return [Path(moved)] if moved else folders


def modules_folder(given: Path | None) -> Path:
    """`Data/modules`, from the user data folder or from either of those two."""
    tried = [given] if given else usual_folders()
    for folder in map(Path.resolve, tried):
        above = [folder.parent] if folder.name == "Data" else []
        above += [folder.parent.parent] if folder.parts[-2:] == ("Data", "modules") else []
        for root in filter(None, (None if given else _moved_to(folder), folder, *above)):
            if (root / "Data").is_dir():
                return root / "Data" / "modules"
    raise Refused(
        Text(
            "Foundry's user data folder, which holds “Data”, is not at {folders}. Give its path: "
            "Foundry shows it in its setup screen, under Configure.",
            folders=[str(folder) for folder in tried],
        )
    )


def _moved_to(folder: Path) -> Path | None:
    """Foundry's options stay in the usual folder when the GM moves the data."""
    try:
        options = json.loads((folder / "Config" / "options.json").read_bytes())
        return Path(options["dataPath"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def install(modules: Path) -> Path:
    """Copy the module, in place of an earlier release. A failure leaves that one whole."""
    target, partial = modules / MODULE_ID, modules / f".{MODULE_ID}.partial"
    if target.is_symlink() or (target.exists() and not (target / "module.json").is_file()):
        raise Refused(Text("{folder} is not our module. Move it away first.", folder=str(target)))
    try:
        shutil.rmtree(partial, ignore_errors=True)
        shutil.copytree(MODULE, partial, copy_function=shutil.copyfile)
        if target.exists():
            shutil.rmtree(target)
        partial.rename(target)
    except OSError as error:
        shutil.rmtree(partial, ignore_errors=True)
        raise cannot_write(target, error) from error
    return target


def pack(file: Path, *, overwrite: bool) -> None:
    try:
        with zipfile.ZipFile(
            file, "w" if overwrite else "x", zipfile.ZIP_DEFLATED, strict_timestamps=False
        ) as archive:
            for path in sorted(filter(Path.is_file, MODULE.rglob("*"))):
                archive.write(path, f"{MODULE_ID}/{path.relative_to(MODULE).as_posix()}")
    except FileExistsError:
        reason = Text("{file} already exists. Use --overwrite to replace it.", file=str(file))
        raise Refused(reason) from None
    except OSError as error:
        raise cannot_write(file, error) from error
