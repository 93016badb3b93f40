"""The Python that goes into a build: ours, what it needs, and the plugins that the user names."""

from __future__ import annotations

import ast
import importlib.util
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import metadata
from pathlib import Path, PurePosixPath

from packaging.requirements import Requirement

from convalesce import Refused, Text
from convalesce.api.names import with_suggestion
from convalesce_bridge.campaign import files
from convalesce_bridge.language.catalogues import compile_catalogue
from convalesce_bridge.plugins.discovery import plugins_folder

HOUSE_RULES = "house_rules"
"""The folder, among the packages, of plugins that are one file."""

_OURS = "convalesce"
_OUR_PACKAGES = ("convalesce", "convalesce_rules", "convalesce_bridge")
# Of our dependencies, all but those of the terminal and the server. A plugin may import click.
_NEEDED = ("attrs", "cattrs", "click", "platformdirs", "pluggy", "segno", "tomli-w")
ON_DEMAND = "on_demand.zip"
"""What only an import needs. It stays packed, so that it costs a start nothing."""
# The compiled parts of charset-normalizer are only a faster copy of its sources.
_NEEDED_TO_IMPORT = ("charset-normalizer", "openpyxl")
_NOT_NEEDED = re.compile(
    r"(.*/)?__pycache__/.*|.*\.pyi"
    r"|convalesce_bridge/(browser/static/.*|home/static/guide/.*|.*\.(css|svg))"
)
_COMPILED = (".so", ".pyd", ".dll", ".dylib")


def python_files(plugins: Sequence[str]) -> dict[str, bytes]:
    """By their paths in one folder of packages. A plugin is named by its id, package or file."""
    found = _metadata_of(metadata.distribution(_OURS)) | _sources_of(_OUR_PACKAGES)
    wanted = [(_OURS, each) for name in _NEEDED for each in _with_requirements(_OURS, name)]
    house_rules = []
    for plugin in plugins:
        if isinstance(place := _locate(plugin), Path):
            house_rules.append(place)
        else:
            wanted += [(plugin, each) for each in _with_requirements(plugin, place)]
    for plugin, distribution in wanted:
        found |= _require_pure(plugin, distribution.name, _files_of(distribution))
    for path in house_rules:
        found[f"{HOUSE_RULES}/{path.name}"] = _house_rule(path, found)
    kept = {name: data for name, data in found.items() if not _NOT_NEEDED.fullmatch(name)}
    return kept | _on_demand()


def _on_demand() -> dict[str, bytes]:
    sources, licences = dict[str, bytes](), dict[str, bytes]()
    for name in _NEEDED_TO_IMPORT:
        for distribution in _with_requirements(_OURS, name):
            sources |= {n: d for n, d in _files_of(distribution).items() if n.endswith(".py")}
            licences |= _metadata_of(distribution)
    return {ON_DEMAND: zipped(sources)} | licences


def zipped(found: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same sources give the same build."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, data in sorted(found.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _locate(plugin: str) -> Path | str:
    """A plugin's file, or the name of a distribution."""
    if plugin.lower().endswith(".py"):
        return Path(plugin)
    known: dict[str, Path | str] = {path.stem: path for path in plugins_folder().glob("*.py")}
    for point in metadata.entry_points(group=_OURS):
        if point.dist:
            known[point.name] = known[point.dist.name] = point.dist.name
    known |= dict.fromkeys(metadata.entry_points(group=f"{_OURS}.rules").names - set(known), _OURS)
    if plugin not in known:
        unknown = Text("There is no plugin {plugin}.", plugin=plugin)
        raise Refused(with_suggestion(unknown, plugin, known))
    return known[plugin]


def _with_requirements(plugin: str, name: str) -> Iterator[metadata.Distribution]:
    """One that only some systems need comes along if it is installed here, and is pure."""
    waiting, seen = [(name, frozenset[str](), False)], set()
    while waiting:
        name, extras, conditional = wanted = waiting.pop()
        if name.lower() == _OURS or wanted in seen:
            continue
        seen.add(wanted)
        distribution = next(iter(metadata.distributions(name=name)), None)
        if conditional and (distribution is None or _is_compiled(distribution.files or ())):
            continue
        if distribution is None:
            reason = Text(
                "The plugin {plugin} needs {package}, which is not installed.",
                plugin=plugin,
                package=name,
            )
            raise Refused(reason)
        yield distribution
        for needed in map(Requirement, distribution.requires or ()):
            marker = needed.marker
            is_for_an_extra = marker is not None and "extra" in str(marker)
            if not is_for_an_extra or any(marker and marker.evaluate({"extra": e}) for e in extras):
                conditional = marker is not None and not is_for_an_extra
                waiting.append((needed.name, frozenset(needed.extras), conditional))


def _files_of(distribution: metadata.Distribution) -> dict[str, bytes]:
    origin = json.loads(distribution.read_text("direct_url.json") or "{}")
    if origin.get("dir_info", {}).get("editable") or distribution.files is None:
        # Such an installation lists none of its sources.
        modules = {point.module.partition(".")[0] for point in distribution.entry_points}
        found = _sources_of(modules or [distribution.name.replace("-", "_")])
    else:
        listed = (file for file in distribution.files if _is_source(file))
        found = {file.as_posix(): files.read_bytes(Path(str(file.locate()))) for file in listed}
        found |= _catalogues({name: Path(str(distribution.locate_file(name))) for name in found})
    return found | _metadata_of(distribution)


def _is_source(file: PurePosixPath) -> bool:
    return not (file.parts[0] == ".." or file.parts[0].endswith("-info") or file.suffix == ".pyc")


def _metadata_of(distribution: metadata.Distribution) -> dict[str, bytes]:
    """What finds its plugins, and its licence. The rest may name folders of this computer."""
    folder = f"{re.sub(r'[-.]', '_', distribution.name)}-{distribution.version}.dist-info"
    texts = {
        "METADATA": f"Name: {distribution.name}\nVersion: {distribution.version}\n",
        "entry_points.txt": distribution.read_text("entry_points.txt") or "",
    }
    for file in distribution.files or ():
        if file.parts[0].endswith("-info") and re.search("LICEN[CS]E|COPYING|NOTICE", file.name):
            texts[f"licenses/{file.name}"] = file.read_text()
    return {f"{folder}/{name}": text.encode() for name, text in texts.items() if text}


def _sources_of(modules: Iterable[str]) -> dict[str, bytes]:
    paths: dict[str, Path] = {}
    for spec in filter(None, map(importlib.util.find_spec, modules)):
        roots = [Path(root) for root in spec.submodule_search_locations or [spec.origin or ""]]
        for root in roots:
            found = (path for path in (root, *root.rglob("*")) if path.is_file())
            paths |= {path.relative_to(root.parent).as_posix(): path for path in found}
    paths = {name: path for name, path in paths.items() if not _NOT_NEEDED.fullmatch(name)}
    return {name: files.read_bytes(path) for name, path in paths.items()} | _catalogues(paths)


def _catalogues(paths: dict[str, Path]) -> dict[str, bytes]:
    """Those that are not yet compiled, since the compiler is too large to come along."""
    sources = {f"{name[:-3]}.mo": path for name, path in paths.items() if name.endswith(".po")}
    return {name: compile_catalogue(path) for name, path in sources.items() if name not in paths}


def _is_compiled(names: Iterable[object]) -> bool:
    return any(str(name).endswith(_COMPILED) for name in names)


def _require_pure(plugin: str, package: str, found: dict[str, bytes]) -> dict[str, bytes]:
    if _is_compiled(found):
        reason = Text(
            "The plugin {plugin} cannot run in a browser: {package} is not pure Python.",
            plugin=plugin,
            package=package,
        )
        raise Refused(reason)
    return found


def _house_rule(path: Path, beside: Iterable[str]) -> bytes:
    """A lone file declares no requirements, so its imports are read."""
    source = files.read_bytes(path)
    try:
        statements = ast.parse(source, path.name).body
    except (SyntaxError, ValueError) as error:
        reason = Text("{file} is not valid Python: {cause}.", file=str(path), cause=str(error))
        raise Refused(reason) from error
    available = {*sys.stdlib_module_names, *(re.split(r"[./]", name)[0] for name in beside)}
    imported = [node.module or "" for node in statements if isinstance(node, ast.ImportFrom)]
    imported += [a.name for node in statements if isinstance(node, ast.Import) for a in node.names]
    for module in sorted({name.partition(".")[0] for name in imported} - available):
        reason = Text(
            "The plugin {plugin} imports {package}, which is not in the build.",
            plugin=path.stem,
            package=module,
        )
        raise Refused(reason)
    return source
