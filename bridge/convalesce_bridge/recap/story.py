"""What happened to each character, as Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator

from convalesce import DAY, Text
from convalesce.campaign import Campaign, Entry, Invalid, Json, Translator, Viewer

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$]|(?<=\w):(?=\S)(?![0-9]{2}\b)|(?<=www)\.", re.IGNORECASE)


def as_markdown_text(text: str) -> str:
    """Text that no Markdown reader takes for markup, a link or a mention."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\N{ZERO WIDTH SPACE}")


def read_since(campaign: Campaign, since: str | None) -> int:
    """A day, a date, or a duration counted back from now."""
    if since is None:
        return 0
    try:
        return max(0, campaign.sandbox().time_meant(since, forwards=False))
    except Invalid as error:
        reason = Text("since: {problem}.", problem=error.reason)
        raise Invalid(reason, field="since") from None


def recap(campaign: Campaign, viewer: Viewer, language: str | None, since: str | None) -> str:
    return "".join(recap_in_parts(campaign, viewer, language, since))


def recap_in_parts(
    campaign: Campaign, viewer: Viewer, language: str | None, since: str | None
) -> Iterator[str]:
    """No part takes long to make. While the log is being read, they are empty."""
    view, characters, now = campaign.view(), campaign.characters, campaign.world.time
    say, start = view.translator(language), read_since(campaign, since)
    stories, histories = _Diaries(say), _Diaries(say)
    for diaries, reading in (
        (stories, view.past(viewer, since=start)),
        (histories, view.milestones(viewer)),
    ):
        for found in reading:
            if found and _is_notable(entry := found[1]) and entry.character in characters:
                diaries.add(entry)
            yield ""
    title = Text("Recap, {start} to {end}", start=Text.moment(start), end=Text.moment(now))
    yield f"# {say(title)}\n"
    for record in filter(viewer.sees, characters.values()):
        yield f"\n## {as_markdown_text(record.name)}\n\n"
        if state := _state(view.card(record.id, viewer, say)):
            yield as_markdown_text(say(Text("Now: {state}.", state=state))) + "\n\n"
        if record.id in stories:
            yield from stories.items(record.id)
        else:
            yield say(Text("Nothing of note happened.")) + "\n"
        if record.id in histories:
            yield f"\n### {say(Text('Medical history'))}\n\n"
            yield from histories.items(record.id)


def _is_notable(entry: Entry) -> bool:
    return entry.weight == "milestone" or entry.tag in ("damage", "healing")


def _state(card: Json) -> list[str]:
    bars = [
        f"{bar['label']} {bar['value']}" + ("" if bar["maximum"] is None else f"/{bar['maximum']}")
        for bar in card["bars"]
    ]
    return bars + [badge["label"] for badge in card["badges"]]


class _Diaries:
    """What happened to each character on each day. Entries are added newest first."""

    def __init__(self, say: Translator) -> None:
        self._say = say
        self._days: dict[str | None, dict[int, list[str]]] = {}

    def __contains__(self, character_id: str) -> bool:
        return character_id in self._days

    def add(self, entry: Entry) -> None:
        """One that counts repeats stands on the day of the last, and says when they began."""
        first, last = entry.time // DAY, (entry.last_time or entry.time) // DAY
        text = self._say.by(entry.plugin)(entry.text)
        if last > first:
            began = Text.moment(first * DAY)
            text += (
                f" ({self._say(Text('{count} times since {day}', count=entry.times, day=began))})"
            )
        elif entry.times > 1:
            text += f" ({self._say(Text('{count} times', count=entry.times))})"
        days = self._days.setdefault(entry.character, {})
        days.setdefault(last, []).append(as_markdown_text(text))

    def items(self, character_id: str) -> Iterator[str]:
        """One item of a list for each day."""
        for day, texts in sorted(self._days[character_id].items()):
            date = self._say(Text.moment(day * DAY))
            yield f"- **{date[:1].upper()}{date[1:]}.** {' '.join(reversed(texts))}\n"
