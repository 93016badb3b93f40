"""Starting a campaign: from a plugin's preset, a shared one, or a demo."""

from __future__ import annotations

from collections.abc import Mapping

import attrs
from attrs import Factory, frozen

from convalesce import Preset, Refused, Text
from convalesce.api.errors import Invalid
from convalesce.api.fields import Json
from convalesce.commands.settings import require_language
from convalesce.running.installed import Installed
from convalesce.views.translation import Translator
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.campaign.presets import as_meant, parse_preset, play_demo
from convalesce_bridge.home.home import Handler, HomeCaller
from convalesce_bridge.home.transfers import File
from convalesce_bridge.session import catalogue
from convalesce_bridge.session.rpc import NoParams


def describe_games(installed: Installed, say: Translator) -> list[Json]:
    """Every preset that a plugin declares, by its full name."""
    described = []
    for name, preset in installed.presets_by_full_name.items():
        voice = say.by(name.partition(".")[0])
        described.append(
            {
                "name": name,
                "title": voice(preset.title or preset.name),
                "summary": voice(preset.summary),
                "demo": bool(preset.demo),
                "asks": _questions(installed, preset, say),
            }
        )
    return described


def _questions(installed: Installed, preset: Preset, say: Translator) -> list[Json]:
    """One about a plugin that is missing, or that another has replaced, is left out."""
    return [
        catalogue.describe_field(name.partition(".")[0], installed.options[name], say)
        | {"name": name}
        for name in preset.asks
        if name in installed.options and name.partition(".")[0] in preset.plugins
    ]


def games(caller: HomeCaller, params: NoParams) -> Json:
    return {"games": describe_games(caller.home.installed, caller.say)}


@frozen
class SharedParams:
    file: File


def read_preset(caller: HomeCaller, params: SharedParams) -> Json:
    """Describe a shared preset like any other, if a campaign could be made with it."""
    installed, say = caller.home.installed, caller.say
    preset = _shared_preset(installed, params.file)
    if preset.entries and not preset.plugins:
        reason = Text(
            "{file} holds house rules, and no game. Open a campaign, and drop it on its board.",
            file=params.file.name,
        )
        raise Refused(reason)
    with Campaign.create(None, installed, preset) as trial:
        titles = [
            say.by(id_)(installed.plugins[id_].about.title or id_) for id_ in trial.world.plugins
        ]
    return {
        "name": "",
        "title": params.file.name,
        "summary": ", ".join(titles),
        "demo": False,
        "asks": _questions(installed, preset, say),
    }


def _shared_preset(installed: Installed, file: File) -> Preset:
    """A file asks what plugins' presets ask, unless it gives the answer itself."""
    preset = as_meant(installed, parse_preset(file.decoded().text, file.name))
    asked = (name for other in installed.presets.values() for name in other.asks)
    return attrs.evolve(preset, asks=[n for n in dict.fromkeys(asked) if n not in preset.options])


def _declared_preset(installed: Installed, name: str) -> Preset:
    """Not `find_preset`, which takes a name for a path too."""
    if name not in installed.presets_by_full_name:
        raise Invalid(Text("Choose a game."), field="preset")
    return installed.presets_by_full_name[name]


@frozen
class CreateParams:
    """A `file` stands in place of a `preset`. `answers` give options as they were typed."""

    name: str
    language: str
    preset: str = ""
    file: File | None = None
    answers: dict[str, str] = Factory(dict)


def create(caller: HomeCaller, params: CreateParams) -> Json:
    installed, entry = caller.home.installed, caller.library.new(params.name)
    require_language(params.language, installed.languages)
    preset = (
        _shared_preset(installed, params.file)
        if params.file
        else _declared_preset(installed, params.preset)
    )
    preset = _answered(installed, preset, params.answers)
    Campaign.create(entry.path, installed, preset, language=params.language).close()
    return {"name": entry.name}


def _answered(installed: Installed, preset: Preset, answers: Mapping[str, str]) -> Preset:
    """Each answer is tried by itself, so that a refusal can name the one at fault."""
    preset = attrs.evolve(preset, name=installed.full_name_of(preset))  # It keeps its labels.
    for name, words in answers.items():
        if words.strip():
            options = {**preset.options, name: words.strip()}
            preset = as_meant(installed, attrs.evolve(preset, options=options))
            try:
                Campaign.create(None, installed, preset).close()
            except Refused as refusal:
                raise Refused(refusal.reason, field=name) from refusal
    return preset


@frozen
class DemoParams:
    preset: str


def demo(caller: HomeCaller, params: DemoParams) -> Json:
    """It is played in memory first, so that a story that fails leaves no file."""
    installed, library, say = caller.home.installed, caller.library, caller.say
    preset = _declared_preset(installed, params.preset)
    if not preset.demo:
        raise Invalid(Text("This game has no demo."), field="preset")
    title = say.by(params.preset.partition(".")[0])(preset.title or preset.name)
    entry = library.new(library.free_name(say(Text("{game} (demo)", game=title))))
    with Campaign.create(None, installed, preset, seed=1, language=caller.language) as campaign:
        play_demo(campaign, preset)
        campaign.database.backup(entry.path)
    return {"name": entry.name}


METHODS: dict[str, Handler] = {
    "games": games,
    "read_preset": read_preset,
    "create": create,
    "demo": demo,
}
