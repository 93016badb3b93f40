"""What programs may rely on, as plain data. Run it on a release, and keep what it prints:

python -m tests.surface > tests/core/released/api-VERSION.json
"""

import importlib
import inspect
import json
import re
from pathlib import Path

MODULES = [
    "convalesce",
    "convalesce.sheets",
    "convalesce.testing",
    "convalesce_bridge.client",
    "convalesce_bridge.extensions",
    "convalesce_bridge.tabletop",
    "convalesce_rules.blood",
    "convalesce_rules.conditions",
    "convalesce_rules.dying",
    "convalesce_rules.effects",
    "convalesce_rules.health",
    "convalesce_rules.health_ladder",
    "convalesce_rules.major_wounds",
    "convalesce_rules.sanity",
    "convalesce_rules.torpor",
]
_REFERENCE = Path(__file__).parent.parent / "docs" / "api.md"
# Rules are given these, and never make them.
_GIVEN = {"Character", "Table", "Client"}


def parameters(function):
    """Each as its name, its kind and whether it is required. None if it has no signature."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [[p.name, p.kind.name, p.default is p.empty] for p in found]


def names(modules=MODULES):
    """Every public name and member, with its parameters if it is called."""
    found = {}
    for module in map(importlib.import_module, modules):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            called = inspect.isclass(value) or inspect.isfunction(value)
            found[path] = parameters(value) if called and name not in _GIVEN else None
            for member in _members(value) if inspect.isclass(value) else ():
                attribute = inspect.getattr_static(value, member, None)
                is_method = inspect.isfunction(attribute) or isinstance(attribute, staticmethod)
                found[f"{path}.{member}"] = (
                    parameters(getattr(value, member)) if is_method else None
                )
    return found


def _members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("convalesce")]
    members = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in members if not name.startswith("_") or name == "__getitem__")


def declared(hooks, commands, options):
    """The arguments of hooks, the fields of commands, and the defaults of options."""
    return {
        "hooks": {name: list(hook.spec.argnames) for name, hook in sorted(vars(hooks).items())},
        "commands": {
            command["name"]: {field["name"]: field["required"] for field in command["fields"]}
            for command in commands
        },
        "options": {option["name"]: option["default"] for option in options},
    }


def present():
    from convalesce import Preset
    from convalesce.campaign import GM, Campaign, catalogue
    from tests.support import built_in

    rules = [id_ for id_, plugin in built_in().plugins.items() if plugin.about.switchable]
    with Campaign.create(None, built_in(), Preset("", "", rules)) as campaign:
        say = campaign.translator()
        options = catalogue.options(built_in(), campaign.world, say)
        commands = campaign.view().commands(GM, say)
        return {"names": names(), **declared(campaign.rules.hook, commands, options)}


def promised():
    """The same, less what the rules' classes keep for themselves and the manual does not list."""
    found, manual = present(), _REFERENCE.read_text(encoding="utf-8")
    for name in list(found["names"]):
        package, *_, last = name.split(".")
        if package != "convalesce_rules":
            continue
        if not re.search(rf"`{last}\b", manual):
            del found["names"][name]
        elif last[0].isupper():  # A class takes all its members as arguments.
            found["names"][name] = None
    return found


if __name__ == "__main__":
    print(json.dumps(promised(), indent=0))
