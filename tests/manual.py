"""Play the manual's examples, and write the reference of commands and the guides' pages.

    python -m tests.manual

That brings the pages up to date; a test fails when they are not. In a page, a `console` block is
typed line by line, and a block that gives a file name after its language is saved under that name.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from convalesce.api.fields import spell_value
from convalesce.state.values import World
from convalesce_bridge.cli.root import CONTEXT_SETTINGS, root
from convalesce_bridge.session import catalogue
from convalesce_bridge.terminal.app import App, Settings
from convalesce_bridge.terminal.base import shared_options
from tests import guides, launch
from tests.support import built_in

DOCS = Path(__file__).parent.parent / "docs"
PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md")), *sorted(DOCS.glob("*/*.md"))]
_BLOCK = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_SETTINGS = {
    "COLUMNS": "100",
    "LC_ALL": "C.UTF-8",
    "PYTEST_ADDOPTS": "-p no:asyncio",
    "PYTHONUNBUFFERED": "1",
    "PYTHONIOENCODING": "utf-8",
}
_COMMON = {"dice", "full", "trace", "help"}


def pages():
    texts = {page: page.read_text(encoding="utf-8") for page in PAGES}
    return [page for page, text in texts.items() if "```console" in text or _GENERATED.search(text)]


def refreshed(text, folder):
    """The page as it should read."""

    def play(block):
        language, file, body = block.groups()
        if file:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(body, encoding="utf-8")
        if language != "console":
            return block[0]
        typed = [line for line in body.splitlines() if line.startswith("$ ")]
        transcript = "".join(f"{line}\n{_type(line[2:], folder)}" for line in typed)
        return f"```console\n{transcript}```"

    tables = {"commands": _commands, "options": _options}
    text = _GENERATED.sub(lambda found: found[1] + tables[found[2]]() + found[3], text)
    return _BLOCK.sub(play, text)


def _type(line, folder):
    program, *words = shlex.split(line)
    env = _SETTINGS | {"CONVALESCE_CONFIG": str(folder)}
    if program == "convalesce":
        printed = launch.in_process(words, folder, env, merged=True).stdout
    else:
        assert program == "python", line
        printed = subprocess.run(
            [sys.executable, *words],
            cwd=folder,
            env=os.environ | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
    printed = re.sub(r" in [0-9.]+s$", "", printed.rstrip())  # pytest's time
    return "".join(f"{line.rstrip()}\n" for line in printed.splitlines())


def _table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    escaped = [[cell.replace("|", r"\|") for cell in line] for line in lines]
    return "".join(f"| {' | '.join(line)} |\n" for line in escaped)


def _commands():
    app = App(Settings(lang="en"))
    app.installed = built_in()
    context = click.Context(root, obj=app, **CONTEXT_SETTINGS)
    rows = [
        row
        for _, names in root.sections(context)
        for name in names
        for row in _command(name, root.get_command(context, name), context)
    ]
    return _table(["Command", "Flags", "What it does"], rows)


def _command(name, command, context):
    """A row for the command and for each of its own. `--help` explains the flags."""
    hidden = _COMMON | {option.name for option in shared_options()}
    usage = [piece for piece in command.collect_usage_pieces(context) if piece != "[OPTIONS]"]
    flags = [
        f"`{next(flag for flag in param.opts if flag.startswith('--'))}`"
        for param in command.params
        if isinstance(param, click.Option) and param.name not in hidden and not param.hidden
    ]
    is_group = isinstance(command, click.Group)
    if not is_group or name == "plugins":  # It is the one group that does something by itself.
        summary = " ".join(command.help.split()).partition(". ")[0].removesuffix(".")
        yield [f"`{' '.join([name, *usage])}`", " ".join(flags), summary]
    for word in command.list_commands(context) if is_group else ():
        yield from _command(f"{name} {word}", command.get_command(context, word), context)


def _options():
    rows = [
        [
            f"`{option['name']}`",
            f"`{spell_value(option['default'])}`",
            ", ".join(
                f"`{c['value']}`" for c in option["choices"] if c["value"] != option["default"]
            ),
            option["label"],
        ]
        for option in catalogue.options(built_in(), World(0), built_in().translator("en"))
    ]
    return _table(["Option", "Default", "Other choices", "Meaning"], rows)


if __name__ == "__main__":
    for page in [Path(name) for name in sys.argv[1:]] or pages():
        with tempfile.TemporaryDirectory() as scratch:
            new = refreshed(page.read_text(encoding="utf-8"), Path(scratch))
        page.write_text(new, encoding="utf-8")
    guides.write()
