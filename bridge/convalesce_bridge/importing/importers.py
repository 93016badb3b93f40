"""Finding who can read some files, from the command line or the socket."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from convalesce import Refused, Text
from convalesce.api import limits
from convalesce.api.errors import PluginFault
from convalesce.api.fields import Json
from convalesce.views.viewer import GM
from convalesce_bridge.campaign.campaign import Campaign, Receipt
from convalesce_bridge.campaign.transaction import Transaction
from convalesce_bridge.extensions import ImportedFile, Importer
from convalesce_bridge.importing.exports import import_campaign, is_export
from convalesce_bridge.importing.kinds import suffix_of, why_unreadable
from convalesce_bridge.importing.labels import import_label
from convalesce_bridge.plugins.offers import blaming, offered
from convalesce_bridge.session.tokens import Tokens
from convalesce_bridge.session.view import view_of

_Offer = tuple[str, Importer]
"""An importer, with the plugin that offers it."""


class CampaignImporter(Importer, ABC):
    """One that needs more than commands, such as to remember where each character came from."""

    @abstractmethod
    def import_files(
        self, campaign: Campaign, files: Sequence[ImportedFile], *, overwrite: bool
    ) -> Receipt:
        """All of them as one undo step, or none."""

    def replaces(self, campaign: Campaign, files: Sequence[ImportedFile]) -> list[Text]:
        """What the campaign would lose to them, for the GM to read first."""
        return []


class _Exports(CampaignImporter):
    def recognises(self, file: ImportedFile) -> bool:
        return is_export(file.json)

    def import_files(
        self, campaign: Campaign, files: Sequence[ImportedFile], *, overwrite: bool
    ) -> Receipt:
        if len(files) != 1:
            raise Refused(Text("A campaign's export is imported by itself."))
        return import_campaign(campaign, files[0].json, files[0].name, overwrite=overwrite)

    def replaces(self, campaign: Campaign, files: Sequence[ImportedFile]) -> list[Text]:
        cast = campaign.characters
        if len(files) != 1 or not (cast or campaign.head.revision):
            return []
        whole = Text(
            "{file} replaces this whole campaign: its characters, rules, clock and log.",
            file=files[0].name,
        )
        lost = [whole]
        if names := [record.name for record in cast.values()]:
            lost.append(Text("These characters are replaced: {names}.", names=names))
        linked = {id_ for token in Tokens(campaign).live() for id_ in token.viewer.characters or ()}
        if players := [record.name for record in cast.values() if record.id in linked]:
            lost.append(Text("The players' links end for good: {names}.", names=players))
        return [
            *lost,
            Text("Undo brings the campaign back, but no link to a player or a tabletop."),
        ]


def import_files(campaign: Campaign, files: Sequence[ImportedFile], *, overwrite: bool) -> Receipt:
    """All of them, or none."""
    if not files:
        return Receipt({"ids": [], "names": []})
    plugin, importer = _importer_of_all(campaign, files)
    if isinstance(importer, CampaignImporter):
        return importer.import_files(campaign, files, overwrite=overwrite)

    def work(transaction: Transaction) -> dict[str, Json]:
        shown = view_of(campaign).show(GM)
        with blaming(plugin, "importers"):
            commands = [
                (name, dict(args))
                for file in files
                for name, args in importer.read(file, shown, overwrite=overwrite)
            ]
        if all(name != "remove" for name, _ in commands):
            counts = (args.get("count") for name, args in commands if name == "add")
            require_room(campaign, sum(each if type(each) is int else 1 for each in counts))
        for name, args in commands:
            transaction.play(name, args)
        transaction.label = label_for(files)
        characters = transaction.characters
        ids = [id_ for id_ in characters.changed_since(campaign.characters) if id_ in characters]
        return {"ids": ids, "names": [characters[id_].name for id_ in ids]}

    return campaign.transact(work)


def replaced_by(campaign: Campaign, files: Sequence[ImportedFile]) -> list[Text]:
    """What the campaign would lose to these files. Characters' sheets only add and update."""
    importer = importer_of(campaign, files)
    return importer.replaces(campaign, files) if isinstance(importer, CampaignImporter) else []


def importer_of(campaign: Campaign, files: Sequence[ImportedFile]) -> Importer | None:
    return _importer_of_all(campaign, files)[1] if files else None


def require_room(campaign: Campaign, newcomers: int) -> None:
    """Refuse before the first is added, since adding thousands takes long."""
    if len(campaign.characters) + newcomers > limits.CHARACTERS:
        reason = Text(
            "A campaign holds {limit} characters at most, and this import would make {total}.",
            limit=limits.CHARACTERS,
            total=len(campaign.characters) + newcomers,
        )
        raise Refused(reason)


def label_for(files: Sequence[ImportedFile]) -> Text:
    """What undo will call an import."""
    return import_label(", ".join(file.name for file in files[:4]))


def _importer_of_all(campaign: Campaign, files: Sequence[ImportedFile]) -> _Offer:
    """Third parties are asked before our own importers, which take more."""
    importers = offered(campaign.rules, "importers", Importer)[::-1]
    ours = [each for each in importers if campaign.rules.plugins[each[0]].built_in]
    theirs = [each for each in importers if each not in ours]
    chosen = [_importer_for(file, [("core", _Exports()), *theirs], ours) for file in files]
    plugin, importer = chosen[0]
    if any(other is not importer for _, other in chosen):
        if any(isinstance(other, _Exports) for _, other in chosen):
            raise Refused(Text("A campaign's export is imported by itself."))
        raise Refused(Text("These files are of different kinds. Import one kind at a time."))
    return plugin, importer


def _importer_for(file: ImportedFile, first: Sequence[_Offer], ours: Sequence[_Offer]) -> _Offer:
    problems: list[Refused] = []
    if found := _first_to_recognise(file, first, problems):
        return found
    if reason := why_unreadable(file):
        raise Refused(reason)
    if found := _first_to_recognise(file, ours, problems):
        return found
    if problems and (suffix_of(file) in ("", ".json") or b"{" in file.data[:16]):
        raise problems[0]
    raise Refused(
        Text(
            "Nothing that is installed reads {file}. Convalesce reads characters from .csv, "
            ".xlsx, .md, .txt, .json and .db files, and presets from .toml files.",
            file=file.name,
        )
    )


def _first_to_recognise(
    file: ImportedFile, importers: Sequence[_Offer], problems: list[Refused]
) -> _Offer | None:
    for plugin, importer in importers:
        try:
            with blaming(plugin, "importers"):
                if importer.recognises(file):
                    return plugin, importer
        except PluginFault:
            raise
        except Refused as unreadable:
            problems.append(unreadable)
    return None
