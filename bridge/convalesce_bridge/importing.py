"""Bringing files into a campaign, from the command line or the socket."""

from collections.abc import Sequence

from convalesce.api.errors import Refused
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.host.campaign import Campaign, Outcome
from convalesce.host.exports import import_campaign, is_export


def import_documents(
    campaign: Campaign, documents: Sequence[tuple[str, Json]], *, overwrite: bool
) -> Outcome:
    """Import parsed files, each given with its name: all of them, or none."""
    if not any(is_export(document) for _, document in documents):
        from convalesce_bridge.foundry.files import import_actors

        return import_actors(campaign, documents, overwrite=overwrite)
    if len(documents) != 1:
        raise Refused(Text("A campaign's export is imported by itself."))
    ((file, document),) = documents
    return import_campaign(campaign, document, file, overwrite=overwrite)
