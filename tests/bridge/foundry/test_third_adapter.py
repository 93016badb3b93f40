"""The manual's own adapter, as a third party would add it."""

import json
import re
from pathlib import Path

import attrs
import pytest

from convalesce import Plugin, Refused, hookimpl, sheets
from tests.bridge.foundry.samples import actor
from tests.support import campaign_with, facts, import_documents, plugin

MANUAL = (Path(__file__).parents[3] / "docs/plugins/sheets.md").read_text(encoding="utf-8")
GRIT = "system.grit.value"
ANA = actor("lantern", "Ana", "hero", {"grit": {"value": 12, "max": 12}})


@pytest.fixture
def _house_rule(tmp_path, monkeypatch):
    monkeypatch.setenv("CONVALESCE_CONFIG", str(tmp_path / "config"))
    (folder := tmp_path / "config" / "plugins").mkdir(parents=True)
    source = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    (folder / "lantern.py").write_text(source, encoding="utf-8")


@pytest.mark.usefixtures("_house_rule")
def test_it_imports_files(terminal):
    terminal.new("d100")
    rat = actor("", "Rat", "monster", {"grit": {"value": "2", "max": "3"}, "vigour": 4})
    (terminal.folder / "both.json").write_text(json.dumps([ANA, rat]))
    assert "no Vigour: its rolls are skipped" in terminal.run("import", "both.json").stdout
    found = terminal.facts("Rat")
    assert [found[name] for name in ("health", "max_health", "physique", "npc")] == [2, 3, 20, True]


@pytest.mark.usefixtures("_house_rule")
def test_it_syncs_both_ways(sit_down):
    table = sit_down("lantern", "d100")
    ana = table.add(ANA)
    table.gm.edit(ana, {GRIT: 5})
    assert table.facts("Ana", "health", "major_wounds") == [5, 1]
    assert table.statuses(ana) == ["lantern-wound"]
    table.run("heal", characters=["Ana"], amount=2)
    table.run("set", characters=["Ana"], dead=True)
    assert (table.stored(ana, GRIT), "dead" in table.statuses(ana)) == (7, True)


class Broken(sheets.SheetAdapter):
    systems = ("lantern",)

    def read(self, actor):
        return actor.data["grit"]


@pytest.mark.parametrize(
    ("adapters", "refusal"),
    [
        (lambda: [Broken()], r"Ana: Its sheet adapter failed \(KeyError: 'grit'\)"),
        (lambda: [Broken], "Broken'> is no instance of SheetAdapter"),
        (lambda: (1 / 0 for _ in "x"), "lantern failed in sheet_adapters: ZeroDivisionError"),
        (lambda: 1 / 0, "lantern failed in sheet_adapters"),
    ],
)
def test_a_broken_one_is_a_refusal(adapters, refusal):
    @hookimpl
    def declare():
        return Plugin()

    @hookimpl
    def sheet_adapters():
        return adapters()

    with campaign_with("d100", lantern=plugin(declare, sheet_adapters)) as campaign:
        with pytest.raises(Refused, match=refusal):
            import_documents(campaign, [("ana.json", ANA)], overwrite=False)
        assert facts(campaign) == {}


def test_the_manual_documents_every_public_name_and_member():
    sections = dict(re.findall(r"^### `(\w+)`\n(.*?)(?=^#|\Z)", MANUAL, re.DOTALL | re.MULTILINE))
    assert sorted(sections) == sorted(sheets.__all__)
    for name, section in sections.items():
        if attrs.has(cls := getattr(sheets, name)):
            first_cells = " ".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE))
            members = {member for member in dir(cls) if not member.startswith("_")}
            assert set(re.findall(r"`(\w+)", first_cells)) == members, name
