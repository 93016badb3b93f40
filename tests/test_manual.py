"""The manual says what the product does, and all of it."""

import importlib
import inspect
import re

import attrs
import pytest

import convalesce
from convalesce.registry.sources import entry_point_sources
from convalesce.state.codec import read_component
from convalesce.state.records import Saved
from convalesce.testing import Game
from convalesce_bridge.authoring import checking
from convalesce_bridge.client import connect
from convalesce_bridge.plugins.discovery import install
from tests import guides, manual
from tests.soak import SOAK
from tests.support import facts, sample_campaign

PUBLIC_MODULES = {
    "convalesce": "api.md",
    "convalesce.scripting": "api.md",
    "convalesce.testing": "api.md",
    "convalesce.sheets": "sheets.md",
    "convalesce_rules.blood": "api.md",
    "convalesce_rules.conditions": "api.md",
    "convalesce_rules.dying": "api.md",
    "convalesce_rules.effects": "api.md",
    "convalesce_rules.sanity": "api.md",
    "convalesce_rules.major_wounds": "api.md",
    "convalesce_rules.torpor": "api.md",
    "convalesce_bridge.extensions": "api.md",
    "convalesce_rules.health": "api.md",
    "convalesce_rules.health_ladder": "api.md",
    "convalesce_bridge.client": "protocol.md",
    "convalesce_bridge.tabletop": "tabletops.md",
}


def read(page):
    (found,) = [each for each in manual.PAGES if page in (each, each.name)]
    return found.read_text(encoding="utf-8")


def names_in(page):
    """The words that a page sets as code."""
    prose = re.sub(r"^```.*?^```$", "", read(page), flags=re.MULTILINE | re.DOTALL)
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", prose))))


def python_in(page):
    return re.findall(r"^```python.*?\n(.*?)^```$", read(page), re.MULTILINE | re.DOTALL)


# The page of forecasts plays thousands of futures.
REPLAYED = [
    pytest.param(page, marks=[pytest.mark.slow] if page.name == "forecasts.md" else [])
    for page in manual.pages()
]


@pytest.mark.parametrize("page", REPLAYED, ids=lambda page: page.name)
def test_each_example_prints_what_its_page_shows(page, tmp_path):
    assert manual.refreshed(read(page), tmp_path) == read(page), "run python -m tests.manual"


def test_the_first_plugin_fits_in_fifteen_lines():
    assert len(python_in("tutorial.md")[0].splitlines()) <= 15


def test_so_does_each_recipe():
    assert [len(recipe.splitlines()) <= 15 for recipe in python_in("recipes.md")] == [True] * 4


def test_the_example_of_a_migration_reads_old_data():
    example = {"__name__": __name__}
    exec(python_in("tutorial.md")[-1], example)
    assert read_component(Saved(1, {"points": 3}), example["Fatigue"]).halves == 6


async def test_the_example_of_the_client_lands_a_blow(terminal):
    terminal.new("d100")
    terminal.run("add", "Ana", "--health", 12, "--physique", 40)
    server, example = terminal.serve(), {}
    exec(python_in("protocol.md")[0], example)
    assert example["connect"] is connect
    assert await example["hit"](server.socket, server.gm_token) == 9


@pytest.mark.parametrize(("module", "page"), PUBLIC_MODULES.items())
def test_every_export_is_documented(module, page):
    assert set(importlib.import_module(module).__all__) - names_in(page) == set()


def test_so_are_the_members_of_the_classes_that_plugins_use():
    exported = [getattr(convalesce, name) for name in convalesce.__all__]
    members = set()
    for cls in filter(inspect.isclass, [*exported, Game]):
        members |= {*dir(cls), *(attrs.fields_dict(cls) if attrs.has(cls) else ())}
    members -= set(dir(Exception))
    assert {name for name in members if not name.startswith("_")} - names_in("api.md") == set()


def test_every_fact_is_documented():
    with sample_campaign() as campaign:
        found = {name for by_name in facts(campaign).values() for name in by_name}
    assert found - names_in("rules.md") == set()


@pytest.mark.parametrize("page", manual.PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\((docs/[^)#]+\.md)", read("README.md")))
    assert linked == {page.relative_to(guides.ROOT).as_posix() for page in manual.PAGES[1:]}


def test_the_program_serves_the_guides_as_they_are_written():
    served = {
        file.name: file.read_text("utf-8").encode() if file.suffix == ".html" else file.read_bytes()
        for file in guides.SERVED.iterdir()
    }
    assert served == guides.files(), "run python -m tests.manual"


@pytest.mark.parametrize("language", guides.GUIDES)
def test_each_button_that_a_guide_names_exists(language):
    """A guide sets in bold the words that a reader will look for on the screen, and no others."""
    words = "".join(
        file.read_text(encoding="utf-8")
        for folder in ("core", "plugins", "bridge")
        for pattern in ("*.po", f"*{language}.json")
        for file in (guides.ROOT / folder).rglob(pattern)
    ).replace("\xa0", " ")
    named = re.findall(r"\*\*(.+?)\*\*", read(guides.GUIDES[language]).replace("\xa0", " "))
    assert len(named) > 30
    assert [name for name in named if f'"{name}"' not in words] == []


@pytest.mark.parametrize("name", ["bleeding", "infection", "vampire5"])
def test_the_example_plugins_pass_their_check(name, monkeypatch):
    monkeypatch.syspath_prepend(manual.DOCS / "examples" / name)
    source = (name, lambda: importlib.import_module(f"convalesce_{name}"))
    installed = install([*entry_point_sources(), source])
    assert checking.problems(installed, name, range(6 if SOAK else 1), lambda done: None) == []
