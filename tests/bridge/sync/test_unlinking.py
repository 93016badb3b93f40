"""Links, which a terminal may change while a server is at work on them."""

from convalesce_bridge.tabletops.sync import Link, Links, Sync
from convalesce_bridge.tabletops.sync.pairing import NOBODY, unlink
from tests.support import campaign_with


def test_an_unlink_is_not_undone_by_work_that_was_under_way():
    with campaign_with("d100") as campaign:

        class Interrupted:
            def values(self, description):
                unlink(campaign, "slate", ["pawn"])
                return {"health": 9}

        (ana,) = campaign.run("add", {"name": "Ana", "health": 9}).result["ids"]
        links = Links(campaign, "slate")
        links.put(Link("pawn", ana))
        Sync(campaign, "slate").outgoing("pawn", Interrupted())
        assert links.get("pawn") == Link("pawn", NOBODY)
