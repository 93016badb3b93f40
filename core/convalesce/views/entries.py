"""Lines of the log as JSON."""

from convalesce.api.fields import Json, spell_value
from convalesce.api.text import Text
from convalesce.state import codec
from convalesce.state.values import Entry
from convalesce.views.translation import Translator


def entry_text(entry: Entry, say: Translator) -> str:
    text = say.by(entry.plugin)(entry.text)
    if entry.times > 1:
        text += f" (×{entry.times})"
    for option, value in entry.options.items():
        text += f" [{say(Text('{option}={value}', option=option, value=spell_value(value)))}]"
    return text


def entry_json(revision: int, entry: Entry, say: Translator) -> Json:
    return {
        "revision": revision,
        "time": entry.time,
        "when": say(Text.moment(entry.time)),
        "character": entry.character,
        "name": entry.name,
        "text": entry_text(entry, say),
        "message": codec.write_text(entry.text),
        "dice": [{"dice": str(rolled.dice), "faces": rolled.faces} for rolled in entry.dice],
        "plugin": entry.plugin,
        "options": entry.options,
        "tag": entry.tag,
        "weight": entry.weight,
        "audience": entry.audience,
        "times": entry.times,
    }
