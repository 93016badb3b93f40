"""`convalesce build foundry`."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import click

from convalesce import Refused, Text
from convalesce.api.errors import Invalid
from convalesce_bridge.browser.bundle import board_files, engine_files
from convalesce_bridge.browser.options import engine_options, is_web_address
from convalesce_bridge.campaign import files
from convalesce_bridge.tabletops.foundry import packaging
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import command

_PUBLIC = 0o644  # A web server must read them, and they hold no secret.


@command("foundry", example="build foundry convalesce.zip")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--url",
    metavar="ADDRESS",
    help="Where the zip will be published. Also writes module.json, to install it by a link.",
)
@engine_options
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
def build_foundry(
    app: App,
    file: Path,
    url: str | None,
    pyodide: Path | None,
    plugins: Sequence[str],
    overwrite: bool,
) -> None:
    """Pack a Foundry VTT module that has the engine inside, and needs no server."""
    links = {} if url is None else _links(url)
    beside = file.parent / packaging.MANIFEST
    if file.suffix.lower() != ".zip":
        raise Invalid(Text("Give the module a name that ends in .zip, not {file}.", file=str(file)))
    # Before the long part, and so that a refusal leaves neither file written.
    for path in (file, beside) if links else (file,):
        if path.exists() and not overwrite:
            taken = Text("{file} already exists. Use --overwrite to replace it.", file=str(path))
            raise Refused(taken)
    manifest = packaging.spell_manifest(packaging.built_manifest() | links)
    added = engine_files(pyodide, plugins) | board_files() | {packaging.MANIFEST: manifest.encode()}
    packaging.pack(file, overwrite=overwrite, added=added)
    file.chmod(_PUBLIC)
    if not links:
        told = Text("Wrote {file}. Unpack it in Data/modules.", file=str(file))
        app.tell_done(told, file=str(file))
        return
    files.write_text(beside, manifest, overwrite=overwrite)
    beside.chmod(_PUBLIC)
    told = Text(
        "Wrote {file} and {manifest}. Publish them side by side. The link to install is {link}",
        file=str(file),
        manifest=str(beside),
        link=links["manifest"],
    )
    app.tell_done(told, file=str(file), manifest=str(beside), link=links["manifest"])


def _links(url: str) -> dict[str, str]:
    """Foundry installs from the manifest's address, and looks there again for updates."""
    if not (is_web_address(url) and urlsplit(url).path.lower().endswith(".zip")):
        reason = Text(
            "--url is the whole address of the zip, such as {example}, not {url}.",
            example="https://example.org/convalesce.zip",
            url=url,
        )
        raise Invalid(reason)
    return {"download": url, "manifest": urljoin(url, packaging.MANIFEST)}
