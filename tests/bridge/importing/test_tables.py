"""Workbooks, Markdown tables, and the games' own ways of heading a column."""

import datetime
import io
import json
import zipfile

import openpyxl
import pytest

from convalesce import Refused
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing.importers import import_files
from convalesce_bridge.importing.workbooks import MOST_BYTES
from tests.bridge.foundry.samples import edited, investigator, marine
from tests.support import campaign_with, facts


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(output := io.BytesIO())
    return output.getvalue()


def read(preset, name, data, *wanted):
    with campaign_with(preset) as campaign:
        file = ImportedFile(name, data if isinstance(data, bytes) else data.encode())
        import_files(campaign, [file], overwrite=False)
        return {
            name: [
                (each | {"npc": campaign.characters[campaign.find(name)].npc}).get(n)
                for n in wanted
            ]
            for name, each in facts(campaign).items()
        }


def test_each_sheet_of_a_workbook_is_read_and_its_title_can_say_npcs():
    book = workbook(
        Party=[
            ["Ours"],
            [],
            ["Investigator", "HP", "Max", "SAN", "First Aid"],
            ["Ana", 9.0, 12, "45/60", 0.4],
        ],
        NPCs=[["Name", "HP"], ["Ghoul", 13]],
        Loot=[["Lamp", 3]],
        Old=[["Name", "HP"], ["Gone", 1]],
    )
    book["Party"]["E4"].number_format, book["Old"].sheet_state = "0%", "hidden"
    assert read(
        "cthulhu7", "a.xlsx", saved(book), "health", "max_health", "sanity", "first_aid", "npc"
    ) == {
        "Ana": [9, 12, 45, 40, False],
        "Ghoul": [13, 13, None, None, True],
    }


@pytest.mark.parametrize("cell", [datetime.date(2026, 12, 9), "=5+5", 9.5, "#REF!"])
def test_a_cell_that_is_no_plain_number_is_refused_by_its_row(cell):
    book = workbook(Party=[["Name", "HP", "CON"], [], ["Ana", 12, cell]])
    with pytest.raises(Refused, match=r"a\.xlsx, line 3: CON: .* is not a plain whole number"):
        read("d100", "a.xlsx", saved(book))


def test_a_huge_workbook_is_refused_before_it_is_unpacked(monkeypatch):
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(MOST_BYTES + 1))
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(Refused, match="over 16 MB of cells"):
        read("d100", "a.xlsx", output.getvalue())


def test_a_workbook_that_is_cut_short_says_so():
    with pytest.raises(Refused, match="damaged or cut short"):
        read("d100", "a.xlsx", saved(workbook(Party=[["Name", "HP"]]))[:-40])


def test_a_markdown_table_among_prose():
    text = """\
# The marsh
Keep these for the second night.

## Monsters
| Name | CON | HP | Armor |
|:--|:-:|:-:|--:|
| **[Reed eel](eel.md)** | 65 | 11 | - |
Husk \\| dry | 50 | 9 | 1d4
"""
    assert read("cthulhu7", "a.md", text, "health", "armour", "npc") == {
        "Reed eel": [11, 0, True],
        "Husk | dry": [9, "1d4", True],
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_usual_encoding(encoding):
    data = "Nom;PV;CON\r\nÉloïse;12;50\r\nCœur d’or;9;40\r\n".encode(encoding)
    assert list(read("d100", "a.csv", data)) == ["Éloïse", "Cœur d’or"]


@pytest.mark.parametrize(
    ("preset", "text", "wanted"),
    [
        ("d100", "Name,HP,Max\nAna,9,12", {"health": 9, "max_health": 12}),
        ("d100", "Name,Max,HP\nAna,12,9", {"health": 9, "max_health": 12}),
        ("d100", "Name,HP,Current\nAna,12,9", {"health": 9, "max_health": 12}),
        ("cthulhu7", "Name,HP,SAN,Max\nAna,9,45,60", {"max_health": 9, "sanity": 45}),
        ("cthulhu7", "Name,HP,Major Wound\nAna,9,x", {"major_wounds": 1}),
        ("cthulhu7", "Monster,HP\nAna,9", {"npc": True}),
        (
            "vampire20",
            "Name,Nature,Generation\nAna,Rebel,10th",
            {"nature": "vampire", "generation": 10},
        ),
        ("vampire20", "Nom,Clan,Sang\nAna,Brujah,4", {"nature": "vampire", "blood": 4}),
        ("vampire20", "Nom,Nature,Clan\nAna,goule,Brujah", {"nature": "ghoul"}),
        ("mothership1", "Name,Health,Wounds\nAna,15,1", {"major_wounds": 1, "npc": False}),
        (
            "mothership1",
            "Name,Instinct,Health,Wounds\nAna,40,30,3",
            {"max_wounds": 3, "major_wounds": 0, "npc": True},
        ),
    ],
)
def test_headings_as_tables_write_them(preset, text, wanted):
    assert read(preset, "a.csv", text, *wanted) == {"Ana": list(wanted.values())}


def test_more_wounds_than_the_maximum_are_not_guessed_at():
    with pytest.raises(Refused, match=r"line 2: .*3 is over the maximum of 2"):
        read("mothership1", "a.csv", "Name,Health,Wounds\nAna,30,3")


def test_a_blank_entry_is_left_out_and_overwriting_may_raise_a_maximum():
    with campaign_with("d100") as campaign:
        for health in 9, 14:
            file = ImportedFile("a.csv", f"Name,HP,Player\nAna,{health},x\nBo,-,y".encode())
            import_files(campaign, [file], overwrite=True)
        assert {n: each["max_health"] for n, each in facts(campaign).items()} == {"Ana": 14}


def test_a_companion_character_wears_one_suit_and_brings_their_contractors():
    suits = [{"name": f"Suit {n}", "equipped": True, "armorPoints": n} for n in (3, 10, 7)]
    hand = {"name": "Deckhand", "wounds": 0, "maxWounds": 2, "armor": suits[:1]}
    stats = {"strength": 30, "body": 30, "sanity": 30, "fear": 30, "stress": 2, "minStress": 2}
    rip = {"name": "Rip", "health": 9, "maxHealth": 12, "wounds": 0, "maxWounds": 2} | stats
    file = json.dumps(rip | {"armor": suits, "contractors": [hand]})
    assert read("mothership1", "rip.json", file, "armour", "npc") == {
        "Rip": [10, False],
        "Deckhand": [3, True],
    }


def test_a_french_sheet_bleeds():
    sheet = json.dumps(marine(conditions=["Saignement"]))
    assert read("mothership1", "a.json", sheet, "bleeding", "conditions") == {"Ana": [1, []]}


def test_an_investigators_worn_armour_and_days_loss_come_in():
    change = {"key": "system.attribs.armor.value", "mode": 2, "value": "2"}
    vest = {"name": "Vest", "type": "armor", "effects": [{"changes": [change]}]}
    sheet = edited(investigator(), {"system.attribs.san": {"value": 50, "dailyLoss": 4}})
    file = json.dumps(sheet | {"items": [vest]})
    assert read("cthulhu7", "a.json", file, "armour", "sanity_lost_today") == {"Ana": [2, 4]}


def test_a_terminals_colours_shift_no_column():
    text = "\x1b[32m| Name | HP | CON |\x1b[0m\n|---|---|---|\n| Ana | 9 | 50 |\n"
    assert read("cthulhu7", "a.md", text, "health", "physique") == {"Ana": [9, 50]}
