"""Finding the plugins that this user has chosen to trust."""

import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from convalesce.api.errors import Invalid
from convalesce.api.text import Text
from convalesce.host.installed import Installed, entry_point_sources, folder_sources

_PACKAGE = Path(__file__).parent
LOCALES = [_PACKAGE / "locale", *sorted(_PACKAGE.glob("*/locale"))]


def house_rules_folder() -> Path:
    config = os.environ.get("CONVALESCE_CONFIG") or platformdirs.user_config_dir(
        "convalesce", False
    )
    return Path(config) / "plugins"


def discover(folders: Iterable[Path] = ()) -> Installed:
    """Entry points, the user's own folder, and those named. Never a campaign's folder."""
    sources = entry_point_sources()
    for folder in folders:
        if not folder.is_dir():
            raise Invalid(Text("There is no folder {folder}.", folder=str(folder)))
    for folder in dict.fromkeys(path.resolve() for path in (house_rules_folder(), *folders)):
        sources += folder_sources(folder)
    return Installed(sources, LOCALES)
