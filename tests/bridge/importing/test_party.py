"""A party from a spreadsheet."""

from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from convalesce import Refused, Stat, hookimpl
from convalesce.api.errors import PluginFault
from convalesce.views.viewer import GM
from convalesce_bridge.extensions import ImportedFile, Importer
from convalesce_bridge.importing.importers import import_files
from convalesce_bridge.session.view import reply_of
from tests.support import FUZZ_ROUNDS, campaign_with, facts, plugin


def bring(campaign, text, *, name="party.csv", encoding="utf-8", overwrite=False):
    """Return what the GM is told was left out."""
    files = [ImportedFile(name, text.encode(encoding))]
    log = reply_of(campaign, import_files(campaign, files, overwrite=overwrite), GM, "en")["log"]
    return " ".join(entry["text"] for entry in log if entry["tag"] == "left_out")


def table_of(campaign, *wanted):
    return {name: [each[fact] for fact in wanted] for name, each in facts(campaign).items()}


@pytest.fixture
def campaign():
    with campaign_with("d100") as campaign:
        yield campaign


@pytest.mark.parametrize(
    "text",
    [
        "Name,HP,Max HP,CON\nAna,9,12,50\nBruno,14,14,65\n",
        "name,health,max_health,physique\rAna,9,12,50\rBruno,,14,65",
        "\ufeffsep=;\r\nNOM;PV actuels;PV (max);Physique\r\nAna;9,0;12,00;50 %\r\nBruno;14;-;65",
        "Notre groupe, hiver\t\t\n\n\tPersonnage\tSanté\tSanté maximale\tCon\n"
        "\tAna\t9\t12\t50\n\t\t\t\t\n\t Bruno \t14\t14\t65\n\tTotal\t23\t26\t115\n",
        'Character name | Hit points | Constitution\n"Ana"|9 / 12|50\nBruno|14|65',
        "Name,Ana,Bruno\nHP,9,14\nMaxHP,12,14\nCON,50,65\n",
        "Name,HP,CON\nAna,9/12,50\nAllies\nName,CON,HP\nBruno,65,14\n",
    ],
)
def test_every_way_of_saving_a_party_gives_the_same_one(campaign, text):
    bring(campaign, text)
    assert table_of(campaign, "health", "max_health", "physique") == {
        "Ana": [9, 12, 50],
        "Bruno": [14, 14, 65],
    }


def test_a_coterie_in_french():
    with campaign_with("vampire") as campaign:
        bring(
            campaign,
            "Nom;Nature;Génération;Sang;Vigueur;Endurance;Volonté;Létaux;PNJ\n"
            '"Éloïse; dite ""Lou""";Vampire;10;4;3;1;2/6;1;\nMo;Mortel;;;2;;3;;x\n',
            encoding="utf-16",
        )
        wanted = "nature", "stamina", "fortitude", "willpower", "max_willpower", "lethal", "npc"
        assert table_of(campaign, *wanted) == {
            'Éloïse; dite "Lou"': ["vampire", 3, 1, 2, 6, 1, False],
            "Mo": ["mortal", 2, 0, 3, 3, 0, True],
        }
        assert facts(campaign)['Éloïse; dite "Lou"']["blood"] == 4


@pytest.mark.parametrize("wounds", ["Wounds", "Blessures"])
def test_a_crew_in_its_games_own_words(wounds):
    with campaign_with("mothership1") as campaign:
        bring(
            campaign,
            f"Name,Health,{wounds},Body,Fear,Stress,Min stress,AP\nAna,7/12,1/3,30,25,5,3,7",
        )
        wanted = "health", "major_wounds", "max_wounds", "body", "fear", "min_stress", "armour"
        assert table_of(campaign, *wanted) == {"Ana": [7, 1, 3, 30, 25, 3, 7]}


def test_a_third_partys_field_is_a_column_too():
    luck = SimpleNamespace(LUCK=Stat("luck", "Good fortune"))
    with campaign_with("d100", luck=luck) as campaign:
        bring(campaign, "Name,HP,CON,GOOD FORTUNE\nAna,12,50,7")
        assert facts(campaign)["Ana"]["luck"] == 7


def test_what_was_left_out_is_named(campaign):
    told = bring(
        campaign, "Name,Player,HP,CON,Blood,,Empty\nAna,Sam,12,50,3,x,\nDead ones\nTotal,,12,50"
    )
    assert "keeps them: Player, Blood, #6." in told
    assert "“Dead ones, Total”" in told


def test_a_second_import_adds_newcomers_and_only_overwrite_corrects(campaign):
    text = "Name,HP,CON\nAna,12/12,50\n"
    bring(campaign, text)
    assert (
        import_files(campaign, [ImportedFile("a.csv", text.encode())], overwrite=True).saved is None
    )
    campaign.run("damage", {"characters": ["Ana"], "amount": 2})
    assert "not changed: ana" in bring(campaign, "Name,HP,CON\nana,12,55\nBo,8,40")
    assert table_of(campaign, "health", "physique") == {"Ana": [10, 50], "Bo": [8, 40]}
    campaign.run("undo", {})
    bring(campaign, "Name,HP,CON\nAna,14/14,55", overwrite=True)
    assert table_of(campaign, "health", "max_health", "physique") == {"Ana": [14, 14, 55]}


@pytest.mark.parametrize(
    ("row", "refusal"),
    [
        ("Bo,1.000,12,50", "line 3: HP: “1.000” is not a plain whole number"),
        ("Bo,09/12/2025,,50", "line 3: HP: “09/12/2025”"),
        ("Bo,1d6,12,50", "line 3: HP: “1d6”"),
        ("Bo,9/10,12,50", "line 3: Max HP: Another cell gives another maximum"),
        ("Bo,13,12,50", "line 3: Bo: .*12"),
        ("Bo,-1,12,50", "line 3: Bo: health"),
        ("Bo,,,50", "line 3: Bo: "),
        ("Marsh, Bo,9,12,50", "line 3: It has more cells than there are headings"),
        (",9,12,50", "line 3: It has values, and no name"),
        ("ANA,9,12,50", "line 3: Ana is on line 2 too"),
        ('"Bo,9,12,50\nCy,9,12,50', "line 3: A quotation mark"),
        ("Name,HP,Santé,CON", "line 3: “HP” and “Santé” would both give Health"),
    ],
)
def test_a_doubtful_row_is_refused_by_its_line_and_nothing_is_imported(campaign, row, refusal):
    with pytest.raises(Refused, match=f"party.csv, {refusal}"):
        bring(campaign, f"Name,HP,Max HP,CON\nAna,9,12,50\n{row}\n")
    assert facts(campaign) == {}


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("", "no row of headings"),
        ("Ana,9,12\nBo,3,4", "A table needs “Name”, and some of: .*Health"),
        pytest.param("Name,HP\n" + "x," * 1001, "1000 columns at most", id="wide"),
        ("Name,HP\n", "has headings, and no character"),
    ],
)
def test_a_file_with_no_party_says_what_it_lacks(campaign, text, refusal):
    with pytest.raises(Refused, match=refusal):
        bring(campaign, text, encoding="cp1252")


@pytest.mark.parametrize(("label", "npc"), [("Body", False), ("NPCs", True)])
def test_characters_may_go_across_with_labels_to_the_left_of_their_headings(campaign, label, npc):
    bring(campaign, f",Name,Ana,Bo\n{label},HP,9,7\n,CON,50,60\n")
    assert table_of(campaign, "health", "physique") == {"Ana": [9, 50], "Bo": [7, 60]}
    assert [record.npc for record in campaign.characters.values()] == [npc, npc]


WORDS = st.sampled_from(["Name", "HP", "Max HP", "CON", "NPC", "Ana", "Bo", "9", "9/12", '"', ""])
ROWS = st.lists(st.lists(WORDS | st.text(max_size=2), max_size=4).map(",".join), max_size=4)


@settings(derandomize=True, deadline=None, max_examples=FUZZ_ROUNDS, database=None)
@given(st.sampled_from(["", "Name,HP,CON\n"]), ROWS)
@example("", ["Name,Notes,HP", "Ana,tall"])
def test_any_text_is_imported_or_refused_with_a_cause(header, rows):
    with campaign_with("d100") as campaign:
        try:
            told = bring(campaign, header + "\n".join(rows))
        except PluginFault:
            raise
        except Refused:
            assert not facts(campaign)
        else:
            assert facts(campaign) or "is blank, and is left out" in told


@pytest.mark.parametrize(
    "text",
    [
        "Name,Type,HP\nAna,PC,9\nGhoul,NPC,7\n",
        "Name,HP,PC/NPC\nAna,9,Player\nGhoul,7,Monster\n",
        "Nom;PJ / PNJ;PV\nAna;pj;9\nGhoul;P.N.J.;7\n",
        "Name,HP\nAna,9\nNPCs,\nGhoul,7\n",
        "Name,HP\nAna,9\n\n— Les PNJ —\nName,HP\nCultists\nGhoul,7\n",
        "NPCs\nName,HP\nGhoul,7\nPlayer characters:\nAna,9\n",
        "Row,Name,HP\n1,Ana,9\n2,NPCs,\n3,Ghoul,7\n",
        "Name,HP,Player\nAna,9,Sam\nGhoul,7,NPC\n",
        "Name,HP,Type,NPC\nAna,9,Doctor,\nGhoul,7,Undead,x\n",
        "Name,HP,Type\nNPCs\nAna,9,PC\nGhoul,7,Undead\n",
        "Name,Ana,Ghoul\nHP,9,7\nType,PC,NPC\n",
    ],
)
def test_npcs_come_in_hidden(campaign, text):
    assert "NPC" not in bring(campaign, text)
    assert table_of(campaign, "npc") == {"Ana": [False], "Ghoul": [True]}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Name,Type,HP\nAna,PC,9\nGhoul,Boss,7\n", "line 3: “Boss” does not say whether Ghoul"),
        ("Name,Type,HP\nAna,PC,9\nGhoul,,7\n", "line 3: Say under “Type” whether Ghoul"),
        ("Name,HP\nPCs\nAna,9\nCultists\nGhoul,7\n", "line 4: “Cultists” does not say"),
        ("PCs and NPCs\nName,HP\nGhoul,7\n", "line 1: “PCs and NPCs” does not say"),
        ("Name,Type,NPC,HP\nGhoul,PC,x,7\n", "line 2: Ghoul is given both"),
    ],
)
def test_nobody_is_guessed_to_be_a_player_character(campaign, text, reason):
    with pytest.raises(Refused, match=reason):
        bring(campaign, text)
    assert not campaign.characters


def test_too_many_are_refused_before_the_first_is_added(campaign):
    bring(campaign, "Name,HP\nAna,9\nBo,9\n")
    # Adding the first of these would be refused for another reason.
    rows = "".join(f"Rat {number},0\n" for number in range(9_999))
    with pytest.raises(Refused, match="10000 characters at most, and this import would make 10001"):
        bring(campaign, f"Name,HP\nAna,9\n{rows}")


def test_so_are_too_many_from_a_third_partys_importer():
    class Horde(Importer):
        def recognises(self, file):
            return True

        def read(self, file, campaign, *, overwrite):
            return [("add", {"name": "Rat", "count": 5_001})] * 2

    @hookimpl
    def importers():
        return [Horde()]

    with (
        campaign_with("d100", horde=plugin(importers)) as campaign,
        pytest.raises(Refused, match="would make 10002"),
    ):
        bring(campaign, "rats")
