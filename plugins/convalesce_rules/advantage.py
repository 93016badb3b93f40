"""Counting advantages against disadvantages, and telling what bears on a roll."""

from collections.abc import Sequence

from convalesce import Modifier, Text

CIRCUMSTANCES = Text("the circumstances")
_EDGES = {
    2: Text("double advantage"),
    1: Text("advantage"),
    0: Text("advantage and disadvantage cancel"),
    -1: Text("disadvantage"),
    -2: Text("double disadvantage"),
}


def edge_of(modifiers: Sequence[Modifier], most: int = 1) -> int:
    """The advantages less the disadvantages, counting at `most` so many of each."""
    advantages = min(most, sum(modifier.advantage for modifier in modifiers))
    return advantages - min(most, sum(modifier.disadvantage for modifier in modifiers))


def explain(target: Text, modifiers: Sequence[Modifier], edge: int) -> Text:
    """What a roll is against, with all that bears on it."""
    parts = [target]
    parts += [
        Text("{text} ({reasons})", text=f"{modifier.bonus:+}", reasons=modifier.reason)
        for modifier in modifiers
        if modifier.bonus
    ]
    if reasons := [m.reason for m in modifiers if m.advantage or m.disadvantage]:
        parts.append(Text("{text} ({reasons})", text=_EDGES[edge], reasons=reasons))
    return Text("{parts}", parts=parts) if len(parts) > 1 else target
