"""Finding the plugins that this user has chosen to trust."""

import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from convalesce import Text
from convalesce.campaign import Installed, Invalid, entry_point_sources, folder_sources

LOCALES = [Path(__file__).parent / "locale", Path(__file__).parent / "home" / "locale"]


def house_rules_folder() -> Path:
    config = os.environ.get("CONVALESCE_CONFIG") or platformdirs.user_config_dir(
        "convalesce", False
    )
    return Path(config) / "plugins"


def discover(folders: Iterable[Path] = ()) -> Installed:
    """Entry points, the user's own folder, and those named. Never a campaign's folder."""
    sources, folders = entry_point_sources(), list(folders)
    for folder in folders:
        if not folder.is_dir():
            raise Invalid(Text("There is no folder {folder}.", folder=str(folder)))
    for folder in dict.fromkeys(path.resolve() for path in (house_rules_folder(), *folders)):
        sources += folder_sources(folder)
    return Installed(sources, LOCALES)
