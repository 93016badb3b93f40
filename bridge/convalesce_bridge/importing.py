"""Bringing files into a campaign, from the command line or the socket."""

from collections.abc import Sequence

from convalesce.api.errors import Refused
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.host.campaign import Campaign, Outcome
from convalesce.host.exports import import_campaign


def import_documents(
    campaign: Campaign, documents: Sequence[tuple[str, Json]], *, overwrite: bool
) -> Outcome:
    """Import parsed files, each given with its name: all of them, or none."""
    if len(documents) != 1:
        raise Refused(Text("A campaign's export is imported by itself."))
    ((file, document),) = documents
    return import_campaign(campaign, document, file, overwrite=overwrite)
