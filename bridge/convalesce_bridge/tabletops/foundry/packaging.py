"""Getting the module's files to Foundry."""

from __future__ import annotations

import contextlib
import io
import json
import os
import shutil
import stat
import sys
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path

import platformdirs

from convalesce import Refused, Text
from convalesce.api.fields import Json
from convalesce_bridge.campaign.files import writing
from convalesce_bridge.campaign.store.errors import cannot_write

MODULE_ID = "convalesce"
MANIFEST = "module.json"
WITH_ENGINE = {MODULE_ID: {"engine": True}}
"""The flags in the manifest of a module that needs no server."""
MODULE = Path(__file__).parent / "module"
_BOARD_SCRIPTS = Path(__file__).parents[2] / "board" / "static" / "js"
# Foundry often runs as another user than the one who unpacks the zip.
_READABLE_BY_ALL = (stat.S_IFREG | 0o644) << 16


def usual_folders() -> list[Path]:
    """Where Foundry keeps its user data on this platform, unless it is told otherwise."""
    folders = [Path(platformdirs.user_data_dir("FoundryVTT", False))]
    if sys.platform == "darwin":  # There, platformdirs heeds XDG_DATA_HOME and Foundry does not.
        folders = [Path.home() / "Library" / "Application Support" / "FoundryVTT"]
    elif sys.platform != "win32":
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
    moved = _setting(folder / "Config" / "options.json", "dataPath")
    return Path(moved) if moved and isinstance(moved, str) else None


def _setting(file: Path, key: str) -> object:
    try:
        return json.loads(file.read_bytes())[key]
    except (OSError, ValueError, LookupError, TypeError):
        return None


def install(modules: Path) -> Path:
    """Copy the module, in place of an earlier release. A failure leaves that one whole."""
    target = modules / MODULE_ID
    partial, earlier = (modules / f".{MODULE_ID}.{stage}" for stage in ("partial", "earlier"))
    if target.is_symlink() or (target.exists() and _setting(target / MANIFEST, "id") != MODULE_ID):
        raise Refused(Text("{folder} is not our module. Move it away first.", folder=str(target)))
    if _setting(target / MANIFEST, "flags") == WITH_ENGINE:
        reason = Text(
            "The module in {folder} has Convalesce inside, and can pair with a server too. "
            "To replace it with one that has not, uninstall it in Foundry first.",
            folder=str(target),
        )
        raise Refused(reason)
    _remove(partial, earlier)
    try:
        for name, path in module_files().items():
            (partial / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, partial / name)
        if target.exists():
            target.rename(earlier)
        partial.rename(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            earlier.rename(target)
        _remove(partial)
        raise cannot_write(target, error) from error
    _remove(earlier)
    return target


def _remove(*folders: Path) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


def module_files() -> dict[str, Path]:
    found = sorted(filter(Path.is_file, MODULE.rglob("*")))
    shared = {f"scripts/{name}": _BOARD_SCRIPTS / name for name in ("elements.js", "rpc.js")}
    return {path.relative_to(MODULE).as_posix(): path for path in found} | shared


def pack(file: Path, *, overwrite: bool, added: Mapping[str, bytes] | None = None) -> None:
    with writing(file, overwrite=overwrite) as out:
        out.write(zipped(added or {}))


def zipped(added: Mapping[str, bytes]) -> bytes:
    """`added` are more files, by their paths in the module. They take the place of its own."""
    contents = {name: path.read_bytes() for name, path in module_files().items()} | dict(added)
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, data in contents.items():
            entry = zipfile.ZipInfo(f"{MODULE_ID}/{name}", time.localtime()[:6])
            entry.external_attr = _READABLE_BY_ALL
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def built_manifest() -> dict[str, Json]:
    """That of a module with the engine inside.

    Its version ends with the time of the build, so that Foundry offers each build as an update.
    """
    manifest: dict[str, Json] = json.loads((MODULE / MANIFEST).read_bytes())
    version = f"{manifest['version']}.{time.strftime('%Y%m%d%H%M%S', time.gmtime())}"
    return manifest | {"version": version, "flags": WITH_ENGINE}


def spell_manifest(manifest: Mapping[str, Json]) -> str:
    return json.dumps(manifest, ensure_ascii=False, indent=2) + "\n"
