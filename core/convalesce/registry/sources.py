"""Where plugins come from."""

from __future__ import annotations

import functools
import importlib.util
import sys
from collections.abc import Callable
from importlib.metadata import entry_points
from pathlib import Path
from typing import TypeAlias

from convalesce.api.hooks import PROJECT

Source: TypeAlias = tuple[str, Callable[[], object]]
"""A plugin's id, and how to import it."""

OUR_PACKAGES = (f"{PROJECT}_rules.", f"{PROJECT}_bridge.")


def entry_point_sources() -> list[Source]:
    """Those of this distribution come first."""
    points = entry_points(group=PROJECT)
    ordered = sorted(
        points, key=lambda point: (not point.value.startswith(OUR_PACKAGES), point.name)
    )
    return [(point.name, point.load) for point in ordered]


def folder_sources(folder: Path) -> list[Source]:
    """Each Python file in the folder, named after itself."""
    files = sorted(folder.glob("[!_.]*.py"))
    return [(file.stem, functools.partial(_import_file, file)) for file in files]


def _import_file(file: Path) -> object:
    spec = importlib.util.spec_from_file_location(f"convalesce_house_rule_{file.stem}", file)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
