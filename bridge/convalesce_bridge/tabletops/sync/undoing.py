"""Taking back what a tabletop has just done, and nothing that anyone else has."""

from convalesce.campaign import Campaign, Receipt


def take_back(campaign: Campaign, revision: int) -> bool:
    """Undo this revision if it is still the last undo step. Returns whether it was."""

    def check(receipt: Receipt) -> None:
        if receipt.saved is None or receipt.saved.step.origin != revision:
            raise _Overtaken

    if campaign.head.undo != revision:
        return False
    try:
        campaign.run("undo", {}, also_save=check)
    except _Overtaken:
        return False
    return True


class _Overtaken(Exception):
    """A terminal has given a command meanwhile."""
