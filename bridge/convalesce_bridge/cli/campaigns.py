"""Commands on whole campaign files."""

import contextlib
import functools
import re
from pathlib import Path

import click

from convalesce import Refused, Text
from convalesce.api.errors import Invalid
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.campaign.files import expand, read_bytes, write_text
from convalesce_bridge.campaign.presets import as_toml, find_preset
from convalesce_bridge.campaign.store.errors import Damaged
from convalesce_bridge.campaign.store.salvage import Salvage
from convalesce_bridge.campaign.store.soundness import require_intact
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing import exports
from convalesce_bridge.importing.importers import import_files
from convalesce_bridge.importing.restoring import restore_campaign
from convalesce_bridge.session import invitations
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import Command, app_of, command
from convalesce_bridge.terminal.printing import print_receipt

FILE = click.Path(path_type=Path, readable=False)
SEED = click.IntRange(-(2**53), 2**53)


class _PresetName(click.types.StringParamType):
    def get_missing_message(self, param: click.Parameter, ctx: click.Context | None) -> str:
        assert ctx is not None
        app = app_of(ctx)
        return app.say(Text("Give one of: {presets}.", presets=list(app.installed.presets)))


class _WithPresets(Command):
    """Its help lists the presets of the plugins that are installed."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        installed, say = app_of(ctx).installed, app_of(ctx).say
        rows = [
            (name, say.by(installed.full_name_of(preset).partition(".")[0])(preset.summary))
            for name, preset in installed.presets.items()
        ]
        with formatter.section(say(Text("Presets"))):
            formatter.write_dl(rows)


@click.command("new", _WithPresets, example="new game.campaign --preset NAME --lang fr")
@click.argument("file", type=FILE)
@click.option(
    "--preset",
    type=_PresetName(),
    required=True,
    metavar="NAME",
    help="A preset's name, none, or a TOML file.",
)
@click.option("--seed", type=SEED, metavar="N", help="Makes the campaign's dice repeatable.")
@click.pass_obj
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
    if not plugins:
        told = Text(
            "Created {file}, with no rules. See which there are with: convalesce plugins",
            file=str(file),
        )
    app.tell_done(told, file=str(file), plugins=plugins)


@command("export", example="export saved.json")
@click.argument("file", type=FILE)
@click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")
def export(app: App, file: Path, overwrite: bool) -> None:
    """Write the whole campaign as JSON, or to a .toml file only its plugins and options."""
    try:
        _export(app.campaign, file, overwrite)
    except Damaged:
        if file.suffix.lower() == ".toml":
            raise
        _export_what_is_left(app, file)
    else:
        app.tell_done(Text("Wrote {file}.", file=str(file)), file=str(file))


def _export(campaign: Campaign, file: Path, overwrite: bool) -> None:
    if file.suffix.lower() == ".toml":
        write_text(file, as_toml(campaign), overwrite=overwrite)
        return
    require_intact(campaign.database)
    with campaign.snapshot() as copy:
        text = exports.export_text(copy.state, exports.standing_log(copy))
        write_text(file, text, overwrite=overwrite)


def _export_what_is_left(app: App, file: Path) -> None:
    """Never over an earlier export, which may be the better of the two."""
    source = str(app.campaign_path)
    if file.exists():
        reason = Text(
            "{campaign} is damaged, so {file} is not replaced. Export to a new name.",
            campaign=source,
            file=str(file),
        )
        raise Refused(reason)
    with contextlib.closing(Salvage(app.campaign_path)) as salvage:
        write_text(file, exports.export_text(salvage.state(), salvage.log()), overwrite=False)
    app.warn(
        Text(
            "Warning: {campaign} is damaged. The export has what could be read, "
            "and may lack lines of the log or the latest changes.",
            campaign=source,
        )
    )
    app.tell_done(Text("Wrote {file}.", file=str(file)), file=str(file), damaged=True)


@command("import", example="import saved.json")
@click.argument("files", type=FILE, nargs=-1, required=True, metavar="FILE...")
@click.option("--overwrite", is_flag=True, help="Replace what is here with what the files say.")
def import_(app: App, files: tuple[Path, ...], overwrite: bool) -> None:
    """Bring in characters (a spreadsheet, stat blocks, sheets), a preset or a campaign's export."""
    campaign = app.campaign
    try:
        given = [ImportedFile(file.name, read_bytes(file)) for file in expand(files)]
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
@click.option(
    "--restore",
    "restores",
    is_flag=True,
    help="Put this backup back. What it replaces is kept beside it.",
)
def backup(app: App, file: Path | None, restores: bool) -> None:
    """Copy the campaign, with its undo history and tokens, even while it is being served."""
    if not restores:
        copy = app.campaign.database.backup(file)
        app.tell_done(Text("Wrote {file}.", file=str(copy)), file=str(copy))
        return
    if file is None:
        raise Invalid(Text("Name the backup: convalesce backup --restore FILE"))
    _restore(app, file)


def _restore(app: App, file: Path) -> None:
    target = _campaign_of(app, file)
    app.close_campaign()  # Windows cannot move a file that is open.
    restored = restore_campaign(target, file, app.installed)
    told = [Text("{campaign} is now as in {file}.", campaign=str(target), file=str(file))]
    if restored.kept:
        told.append(Text("What it held is kept as {file}.", file=str(restored.kept)))
    told += restored.about_links()
    if token := restored.new_gm_token:
        link = invitations.link(restored.page, token) if restored.page else token.secret
        told.append(Text("The GM's link is now {link}", link=link))
    app.tell_done(
        functools.reduce(lambda one, two: Text("{first} {second}", first=one, second=two), told),
        file=str(target),
        kept=restored.kept and str(restored.kept),
        links_kept=restored.players_kept,
        links_revoked=restored.players_revoked,
        gm_token=token and token.secret,
    )


def _campaign_of(app: App, backup: Path) -> Path:
    """Unless one is chosen, it is the one that the backup is named after, which may be gone."""
    named = re.match(r"(.+\.campaign)\.", backup.name)
    return Path(named[1]) if named and not app.chosen_campaign else app.campaign_path
