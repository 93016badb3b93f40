"""The parts of the wire that need no server."""

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from convalesce import Badge, Refused
from convalesce.api.letters import printable
from convalesce_bridge.tabletop import Gauge, Token
from convalesce_bridge.tabletops.planarally import chat, shapes
from convalesce_bridge.tabletops.planarally.game import Invitation
from convalesce_bridge.tabletops.planarally.stage import Stage

seeded = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)

MARKUP = st.sampled_from([*"*_`[]()<>!#&\\-+.:/1 é", "http", "www.", "&amp;", "    ", "==="])


@seeded
@given(st.lists(st.lists(MARKUP).map("".join) | st.text().map(printable), min_size=1))
@example(["http://host.invalid/a.png", "![x](y)", "1. one", "a\\"])
def test_chat_renders_as_the_very_lines_and_invites_no_request(lines):
    (part,) = chat.message(lines)["data"]
    assert not part.startswith("http")
    blocks = MarkdownIt().parse(part)
    assert [block.type for block in blocks] in ([], ["paragraph_open", "inline", "paragraph_close"])
    pieces = [piece for block in blocks for piece in block.children or ()]
    assert {piece.type for piece in pieces} <= {"text", "hardbreak"}
    shown = "".join("\n" if piece.type == "hardbreak" else piece.content for piece in pieces)
    assert shown == "\n".join(line.strip() for line in lines if line.strip())


@pytest.mark.parametrize(
    ("link", "server", "exposed"),
    [
        (" https://Table.invalid/invite/ab-12/ ", "https://table.invalid", False),
        ("http://table.invalid:81/pa/invite/ab-12?x=1", "http://table.invalid:81/pa", True),
        ("http://[::1]:8000/invite/ab-12", "http://[::1]:8000", False),
        ("localhost:8000/invite/ab-12", "http://localhost:8000", False),
        (" table.invalid/pa//invite/ab-12", "https://table.invalid/pa", False),
    ],
)
def test_an_invitation_is_read(link, server, exposed):
    invitation = Invitation.parse(link)
    assert (invitation, invitation.is_exposed) == (Invitation(server, "ab-12"), exposed)


@pytest.mark.parametrize(
    "link",
    [
        "",
        "/invite/ab",
        "ftp://table.invalid/invite/ab",
        "https://table.invalid/game/gm/night",
        "https://me:secret@table.invalid/invite/ab",
        "https://table.invalid:port/invite/ab",
        "https://[/invite/ab",
    ],
)
def test_what_is_no_invitation_is_refused(link):
    with pytest.raises(Refused, match="not an invitation link"):
        Invitation.parse(link)


TOKENS = st.builds(
    Token,
    key=st.just("k"),
    name=st.just("Ana"),
    defeated=st.booleans(),
    gauges=st.lists(
        st.builds(Gauge, st.sampled_from("AB"), st.integers(-1, 3), st.integers(0, 3)),
        unique_by=lambda gauge: gauge.label,
    ),
)
BADGES = st.lists(
    st.builds(
        Badge,
        st.just("badge"),
        st.sampled_from("XYZ"),
        st.sampled_from(["info", "warning", "danger"]),
        public=st.booleans(),
    )
)


@seeded
@given(st.lists(st.tuples(TOKENS, BADGES)))
def test_one_round_of_writes_makes_a_shape_show_a_token(looks):
    shape = shapes.trim({"uuid": "k"})
    for token, badges in looks:
        for event, payload in shapes.writes(shape, token, badges):
            shapes.apply(shape, event, payload)
        assert shapes.writes(shape, token, badges) == []
        assert set(token.gauges) <= set(shapes.gauges_of(shape))
        shown = {badge.label for badge in badges if badge.public}
        marks = [t for t in shape["trackers"] if t["name"].startswith(shapes.BADGE_MARK)]
        assert sorted(t["name"][-1] for t in marks) == sorted(shown)
        assert sum(t["draw"] for t in marks) == bool(shown)


@pytest.mark.parametrize(
    "oddity",
    [
        {"trackers": [{"uuid": "t", "name": "HP", "value": None}]},
        {"owners": 3},
        {"x": float("inf")},
        {"type_": "togglecomposite", "variants": None},
    ],
)
def test_a_shape_that_cannot_be_read_costs_no_other(oddity):
    stage = Stage()
    stage.put({"uuid": "odd", "name": "Odd"} | oddity)
    stage.put({"uuid": "a", "name": "Ana", "variants": None})
    stage.put({"uuid": "b", "name": "Bo", "variants": [{"id": 1, "name": "wolf", "assetId": 4}]})
    assert ([stage.token(key)["name"] for key in stage.shapes], stage.unread) == (["Ana", "Bo"], 1)
