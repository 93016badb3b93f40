"""Commands on whole campaign files."""

import json
from pathlib import Path

import click

from convalesce import Refused, Text
from convalesce.campaign import Campaign
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.files import read_bytes, write_text
from convalesce_bridge.importing.exports import export_campaign
from convalesce_bridge.importing.importers import import_files
from convalesce_bridge.presets import as_toml, find_preset
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import command
from convalesce_bridge.terminal.printing import print_receipt

FILE = click.Path(path_type=Path, readable=False)
SEED = click.IntRange(-(2**53), 2**53)


@command("new", example="new game.campaign --preset d100 --lang fr")
@click.argument("file", type=FILE)
@click.option(
    "--preset",
    required=True,
    metavar="NAME",
    help="d100, vampire, cthulhu, mothership, mixed, none, a plugin's preset, or a TOML file.",
)
@click.option("--seed", type=SEED, metavar="N", help="Makes the campaign's dice repeatable.")
def new(app: App, file: Path, preset: str, seed: int | None) -> None:
    """Start a campaign. An existing file is never overwritten."""
    file = file if file.suffix or not file.name else file.with_suffix(".campaign")
    chosen = find_preset(app.installed, preset)
    language = app.language_for_new
    with Campaign.create(file, app.installed, chosen, seed=seed, language=language) as campaign:
        plugins = campaign.world.plugins
    app.say = app.installed.translator(language)
    told = Text(
        "Created {file}, with {plugins}. Add someone with: convalesce add",
        file=str(file),
        plugins=plugins,
    )
    app.tell_done(told, file=str(file), plugins=plugins)


@command("export", example="export saved.json")
@click.argument("file", type=FILE)
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
def export(app: App, file: Path, overwrite: bool) -> None:
    """Write the whole campaign as JSON, or to a .toml file only its plugins and options."""
    campaign = app.campaign
    if file.suffix == ".campaign" or (file.exists() and file.samefile(app.campaign_path)):
        raise Refused(
            Text("{file} is named like a campaign. Export to a .json file.", file=str(file))
        )
    if file.suffix.lower() == ".toml":
        text = as_toml(campaign)
    else:
        text = json.dumps(export_campaign(campaign), ensure_ascii=False, indent=1) + "\n"
    write_text(file, text, overwrite=overwrite)
    app.tell_done(Text("Wrote {file}.", file=str(file)), file=str(file))


@command("import", example="import saved.json")
@click.argument("files", type=FILE, nargs=-1, required=True, metavar="FILE...")
@click.option("--overwrite", is_flag=True, help="Replace what is here with what the files say.")
def import_(app: App, files: tuple[Path, ...], overwrite: bool) -> None:
    """Read a campaign's export, or actors exported from Foundry."""
    campaign = app.campaign
    try:
        given = [ImportedFile(file.name, read_bytes(file)) for file in files]
        receipt = import_files(campaign, given, overwrite=overwrite)
    except Refused as refusal:  # A bad file is no wrong usage.
        raise Refused(refusal.reason) from refusal
    if receipt.saved and receipt.saved.step.kind == "import":
        names = receipt.result["names"]
        told = Text(
            "Imported the campaign, with {count} character.",
            "Imported the campaign, with {count} characters.",
            count=len(names),
        )
        app.tell_done(told, names=names)
    else:
        print_receipt(app, receipt)


@command("backup", example="backup")
@click.argument("file", type=FILE, required=False)
def backup(app: App, file: Path | None) -> None:
    """Copy the campaign, with its undo history and tokens, even while it is being served."""
    copy = app.campaign.database.backup(file)
    app.tell_done(Text("Wrote {file}.", file=str(copy)), file=str(copy))
