"""What happened to each character, as Markdown and as a curve."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from convalesce import DAY, Text, fold
from convalesce.campaign import Campaign, Entry, Invalid, Json, Translator, Viewer, parse_duration

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$]|(?<=\w):(?=\S)(?![0-9]{2}\b)|(?<=www)\.", re.IGNORECASE)
_MOST_POINTS = 2_000


def as_markdown_text(text: str) -> str:
    """Text that no Markdown reader takes for markup, a link or a mention."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\N{ZERO WIDTH SPACE}")


def read_since(since: str | None, now: int) -> int:
    """`day 15`, or a duration counted back from now."""
    if since is None:
        return 0
    if day := re.fullmatch(r"(?:day|jour) ?([0-9]{1,9})", fold(since)):
        return max(0, int(day[1]) - 1) * DAY
    try:
        return max(0, now - parse_duration(since))
    except Invalid:
        reason = Text("since: expected a day, such as “day 15”, or a duration, such as 2w.")
        raise Invalid(reason, field="since") from None


def recap(campaign: Campaign, viewer: Viewer, language: str | None, since: str | None) -> str:
    view, now = campaign.view(), campaign.world.time
    say, start = view.translator(language), read_since(since, now)
    pasts: dict[str | None, list[Entry]] = {}
    for _, entry in filter(None, view.past(viewer)):
        pasts.setdefault(entry.character, []).append(entry)
    title = Text("Recap, {start} to {end}", start=Text.moment(start), end=Text.moment(now))
    blocks = [f"# {say(title)}"]
    for card in view.show(viewer, language)["characters"]:
        blocks += _chapter(card, pasts.get(card["id"], [])[::-1], start, say)
    return "\n\n".join(blocks) + "\n"


def _chapter(card: Json, past: Sequence[Entry], start: int, say: Translator) -> Iterator[str]:
    yield f"## {as_markdown_text(card['name'])}"
    state = [
        f"{bar['label']} {bar['value']}" + ("" if bar["maximum"] is None else f"/{bar['maximum']}")
        for bar in card["bars"]
    ]
    state += [badge["label"] for badge in card["badges"]]
    if state:
        yield as_markdown_text(say(Text("Now: {state}.", state=state)))
    recent = [entry for entry in past if (entry.last_time or entry.time) >= start]
    told = [e for e in recent if e.weight == "milestone" or e.tag in ("damage", "healing")]
    yield _dated(told, say) or say(Text("Nothing of note happened."))
    if history := [entry for entry in past if entry.weight == "milestone"]:
        yield f"### {say(Text('Medical history'))}"
        yield _dated(history, say)


def _dated(entries: Sequence[Entry], say: Translator) -> str:
    """One list item a day."""
    days: dict[int, list[str]] = {}
    for entry in entries:
        repeats = f" (×{entry.times})" if entry.times > 1 else ""
        days.setdefault(entry.time // DAY, []).append(
            as_markdown_text(say.by(entry.plugin)(entry.text)) + repeats
        )
    return "\n".join(
        f"- **{say(Text.moment(day * DAY)).capitalize()}.** {' '.join(texts)}"
        for day, texts in sorted(days.items())
    )


def history(campaign: Campaign, character_id: str, language: str | None) -> dict[str, Json]:
    """The vital bar over time. Of a very long past, the end."""
    bar = campaign.sandbox().vital_bar(character_id)
    if bar is None:
        return {"character": character_id, "label": None, "points": []}
    points = [(campaign.world.time, bar.value, bar.maximum)]
    for _, entry in campaign.journal.entries_backwards(character_id):
        if len(points) == _MOST_POINTS:
            break
        if entry.vital and (point := (entry.last_time or entry.time, *entry.vital)) != points[-1]:
            points.append(point)
    points.reverse()
    points.sort(key=lambda point: point[0])  # An entry that counts repeats stands at its last.
    return {
        "character": character_id,
        "label": campaign.translator(language)(bar.label),
        "points": [dict(zip(("time", "value", "maximum"), point, strict=True)) for point in points],
    }
