"""Lines of the log, in words."""

from attrs import evolve

from convalesce.api import known_names
from convalesce.api.text import Text, day_of
from convalesce.api.time import DAY
from convalesce.registry.installed import Registry
from convalesce.state.values import Entry
from convalesce.views.faces import with_faces_marked, without_marks
from convalesce.views.names import reworded
from convalesce.views.translation import Translator


def public_roll(entry: Entry) -> Entry | None:
    """What anyone may read of a roll whose numbers are its player's own."""
    if entry.tag != known_names.ROLL or entry.audience != "owner" or not entry.dice:
        return None
    why, outcome = entry.text.values.get("why"), entry.text.values.get("outcome")
    text = Text("Rolls {dice}.", dice=[str(rolled.dice) for rolled in entry.dice])
    if entry.open_roll and outcome is not None:
        text = Text("{why}: {outcome}.", why=why or Text("The roll"), outcome=outcome)
    return evolve(entry, text=text, audience="all", dice=(), options={}, cause="")


def with_aside(sentence: str, aside: str) -> str:
    """In brackets, before the full stop."""
    words = sentence.removesuffix(".")
    return f"{words} ({aside}){sentence[len(words) :]}"


def sentence_of(entry: Entry, say: Translator, registry: Registry) -> str:
    """What happened, with any dice that its rule did not spell out."""
    return without_marks(_marked_sentence(entry, say, registry))[0]


def _marked_sentence(entry: Entry, say: Translator, registry: Registry) -> str:
    text, untold = with_faces_marked(reworded(entry, say, registry), entry.dice, entry.tag)
    sentence = say.by(entry.plugin)(text)
    return with_aside(sentence, "; ".join(untold)) if untold else sentence


def entry_text(entry: Entry, say: Translator, registry: Registry) -> str:
    return without_marks(marked_text(entry, say, registry))[0]


def marked_text(entry: Entry, say: Translator, registry: Registry) -> str:
    sentence = _marked_sentence(entry, say, registry)
    return with_aside(sentence, say(_repeats(entry))) if entry.times > 1 else sentence


def _repeats(entry: Entry) -> Text:
    """A line stands under the day on which it began."""
    end = entry.last_time or entry.time
    days = end // DAY - entry.time // DAY + 1
    if days == 1:
        return Text("{count} times", count=entry.times)
    if days == entry.times:
        return Text("daily until {day}", day=day_of(end))
    return Text("{count} times until {day}", count=entry.times, day=day_of(end))
