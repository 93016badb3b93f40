"""What a token says of its character besides its gauges. None of it is read back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from attrs import define, field

from convalesce import Badge, Bar, Fact, Text
from convalesce.api import known_names
from convalesce.views.translation import Translator


@define
class Figure(Badge):
    """A badge whose label is "TITLE: VALUE", for a tabletop that can show the two apart."""

    title: str = field(kw_only=True)
    value: int = field(kw_only=True)


def badges_of(told: Iterable[tuple[str, object]], say: Translator, now: int) -> Iterator[Badge]:
    """What each plugin told, with labels that are strings."""
    for plugin, item in told:
        spell = say.by(plugin)
        match item:
            case Badge():
                label = spell(item.label)
                if item.until is not None and item.until > now:
                    left = Text.duration(item.until - now)
                    label = say(Text("{label} (for {duration})", label=label, duration=left))
                yield Badge(item.name, label, item.tone, public=item.public, until=item.until)
            case Bar():
                marked = Counter(spell(box.meaning) for box in item.boxes if box.meaning)
                for meaning, count in marked.items():
                    yield _figure(f"{item.name}:{meaning}", meaning, count, say, public=item.public)
            case Fact(value=int(value)) if (
                item.name in known_names.SHOWN_ON_TOKENS and item.label and value
            ):
                yield _figure(item.name, spell(item.label), value, say, public=item.public)
            case Fact(value=str(dice)) if item.name in known_names.SHOWN_ON_TOKENS and item.label:
                label = say(Text("{name}: {text}", name=spell(item.label), text=dice))
                yield Badge(item.name, label, "info", public=item.public)


def _figure(name: str, label: str, value: int, say: Translator, *, public: bool) -> Badge:
    title = label[:1].upper() + label[1:]
    told = Text("{name}: {text}", name=title, text=str(value))
    return Figure(name, say(told), "info", public=public, title=title, value=value)


def warning(words: Text, say: Translator) -> Badge:
    """For the GM, who is looking at the token, and to whom chat cannot speak of an NPC."""
    return Badge("sync", say(words), "warning", audience="gm")
