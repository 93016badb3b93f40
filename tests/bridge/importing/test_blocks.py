"""Stat blocks. The layouts are those of published scenarios, and the creatures are our own."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from convalesce import Refused
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing.importers import import_files
from tests.support import FUZZ_ROUNDS, campaign_with, facts

WARDEN = """\
THE LOCK WARDEN, age 58, keeps the sluice
He has not slept since the flood, and will not say why.

STR 45 CON 55 SIZ 60 DEX 50 INT 70
APP 35 POW 65 EDU 40 SAN 31 HP 11
DB: 0 Build: 0 Move: 5 MP: 13
Combat
Brawl 35% (17/7), damage 1D3
Dodge 25% (12/5)
Skills: First Aid 45%, Listen 60%, Spot Hidden 50%.
Armor: 1-point oilskin coat.
"""
EELS = """\
Reed Eels x3
char. averages rolls
STR 70 (4D6 x5)
CON 65 (2D6+6) x5
SIZ (3D6) x5 50
POW 35 2D6 x5
SAN —
Average Hit Points: 11
Average Magic Points: 7
Armor: none, but blades slide off.
Sanity Loss: 0/1D4 Sanity points to see them.
"""
ECLUSIER = """\
L’éclusier, 58 ans
FOR 45  CON 55  TAI 60  DEX 50  INT 70
APP 35  POU 65  ÉDU 40  SAN 31
Points de vie\xa0: 11
Impact\xa0: 0 ; Carrure\xa0: 0 ; Mouvement\xa0: 5
Points de magie\xa0: 13
Compétences
Premiers soins 45\xa0%, Écouter 60\xa0%
Protection\xa0: 1 point (ciré)
Perte de SAN\xa0: 0/1D3
"""
STATS = (
    "health",
    "physique",
    "sanity",
    "intelligence",
    "armour",
    "first_aid",
    "magic_points",
    "pow",
)
THE_WARDEN = [11, 55, 31, 70, 1, 45, 13, 65]


def read(preset, text, *wanted, encoding="utf-8"):
    with campaign_with(preset) as campaign:
        import_files(campaign, [ImportedFile("x.txt", text.encode(encoding))], overwrite=False)
        assert all(record.npc for record in campaign.characters.values())
        return {name: [each.get(n) for n in wanted] for name, each in facts(campaign).items()}


@pytest.mark.parametrize(
    "text",
    [
        WARDEN,
        WARDEN.replace("\n", "\r\n").replace(" ", "\xa0"),
        re.sub(r"\b([A-Z]{2,3}) (?=\d)", r"**\1** ", "## " + WARDEN),
        re.sub(r"\b([A-Z]{2,3}) (\d+) ?", r"\1\n\2\n", WARDEN),
        WARDEN.replace("STR 45 CON 55 SIZ 60 DEX 50 INT 70", "STR\tCON\tSIZ\tINT\n45\t55\t60\t70"),
        WARDEN.replace("\nHe has", "\nA Tired Man\nHe has"),
        WARDEN.replace("Combat", "Tricks of the Trade"),
        WARDEN.replace("CON 55", "C\xadON 55").replace("HP 11", "HP: 11"),
        ECLUSIER,
    ],
)
def test_every_way_of_printing_a_person_gives_the_same_one(text):
    (found,) = read("cthulhu7", text, *STATS).items()
    assert found in [(name, THE_WARDEN) for name in ("THE LOCK WARDEN", "L’éclusier")]


def test_french_as_windows_saves_it():
    assert read("cthulhu7", ECLUSIER, "health", encoding="cp1252") == {"L’éclusier": [11]}


def test_several_at_once_and_a_loss_of_sanity_is_nobodys_sanity():
    found = read(
        "cthulhu7", f"{WARDEN}{EELS}\n{ECLUSIER}", "health", "physique", "sanity", "armour"
    )
    assert found == {
        "THE LOCK WARDEN": [11, 55, 31, 1],
        **{f"Reed Eels {n}": [11, 65, None, 0] for n in (1, 2, 3)},
        "L’éclusier": [11, 55, 31, 1],
    }


def test_an_older_edition_is_brought_to_scale():
    old = "The Ferryman\nSTR 12 CON 11 SIZ 13 INT 14 POW 10\nDEX 9 SAN 50 HP 12"
    assert read("cthulhu7", old, "physique", "intelligence", "health", "sanity") == {
        "The Ferryman": [55, 70, 12, 50]
    }


def test_armour_may_be_dice_and_prose_is_left_out():
    text = "Husk\nCON 50 HP 9\nArmor: 1D4\n\nMist\nCON 40 HP 7\nArmor: 5 HP come back each round."
    assert read("cthulhu7", text, "armour", "health") == {"Husk": ["1d4", 9], "Mist": [0, 7]}


def test_mothership_on_one_line_or_several():
    text = """\
Vent Crawler (C:55 Bite 2d10 DMG I:40 AP:5 W:3(20))
Dock Hand: C:25 Wrench 1d5 DMG I:30 W:2
HULL LEECH
COMBAT: 45 Rasp 1d10 DMG
INSTINCT: 35
WOUNDS: 2 (15)
"""
    assert read(
        "mothership1", text, "health", "max_wounds", "major_wounds", "armour", "combat"
    ) == {
        "Vent Crawler": [20, 3, 0, 5, 55],
        "Dock Hand": [None, 2, 0, 0, 25],
        "HULL LEECH": [15, 2, 0, 0, 45],
    }


def test_vampire_in_either_language():
    text = """\
The Night Porter
Clan: Nosferatu
Nature: Curmudgeon
Demeanor: Conformist
Generation: 9th
Physical: Strength 4, Dexterity 3, Stamina 4
Disciplines: Animalism 2, Fortitude 1, Obfuscate 3
Virtues: Conscience 2, Self-Control 3, Courage 4
Humanity: 5
Willpower: 6
Blood Pool/Max per Turn: 14/2

La Veuve
Génération : 11e
Physique : Force ●●, Dextérité ●●●○○, Vigueur ●●
Humanité : 6
Volonté : 7

Night Watchman
Attributes: Strength 2, Dexterity 2, Stamina 3
Willpower: 4
"""
    wanted = "nature", "generation", "stamina", "fortitude", "willpower", "blood", "courage"
    assert read("vampire20", text, *wanted) == {
        "The Night Porter": ["vampire", 9, 4, 1, 6, 14, 4],
        "La Veuve": ["vampire", 11, 2, 0, 7, 12, 0],
        "Night Watchman": ["mortal", None, 3, 0, 4, None, 0],
    }


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        ("CON 50 HP 10-12", "line 2: HP: “10-12” is not"),
        ("CON 50 HP 10 12 11", "“10 12 11” is not"),
        ("CON 50 HP: 10, 12", "“10, 12” is not"),
        ("CON 50 HP 1,200", "“1,200” is not"),
        ("CON 50 HP 2D6+3", "“2D6\\+3” is not"),
        ("CON 50\nHP: 4 per tentacle", "line 3: HP: “4 per tentacle” is not"),
        ("CON 50 HP 10 or 14", "“10 or 14” is not"),
        ("CON 50 HP 10\nCON 60 HP 12", "line 3: CON is given twice: 50, then 60"),
    ],
)
def test_what_could_mean_something_else_is_refused_by_its_line(stats, cause):
    with pytest.raises(Refused, match=cause):
        read("cthulhu7", f"The Thing\n{stats}")


def test_a_block_needs_a_name():
    with pytest.raises(Refused, match="no name"):
        read("cthulhu7", "CON 50 HP 10")


_NOISE = st.sampled_from(
    [
        "Skills",
        "Dodge 25% (12/5)",
        "Sanity Loss: 1/1D6",
        "It regains 2 hit points each round, until it is burnt.",
        "Bite 40% (20/8), damage 1D6+1D4",
        "Spells: none.",
        "",
    ]
)


@settings(derandomize=True, deadline=None, max_examples=FUZZ_ROUNDS, database=None)
@given(st.data())
def test_whatever_its_layout_a_block_gives_its_own_numbers(data):
    wanted, lines = {}, []
    for name in data.draw(
        st.lists(st.sampled_from(["Husk", "Old Ferryman", "Éclusier"]), min_size=1, unique=True)
    ):
        numbers = wanted[name] = [data.draw(st.integers(31, 90)) for _ in range(3)]
        pairs = [*zip(("HP", "CON", "SAN"), numbers, strict=True), ("STR", 5), ("Move", 8)]
        colon = data.draw(st.sampled_from([" ", ": ", ":", " : ", "\t", "\n"]))
        between = data.draw(st.sampled_from([" ", "  ", ", ", "; ", " | ", "\n"]))
        stats = between.join(f"{k}{colon}{v}" for k, v in data.draw(st.permutations(pairs)))
        lines += [name + data.draw(st.sampled_from(["", ", age 40", " (a servant)"])), stats]
        lines += data.draw(st.lists(_NOISE, max_size=3))
    assert read("cthulhu7", "\n".join(lines), "health", "physique", "sanity") == wanted


@settings(derandomize=True, deadline=None, max_examples=FUZZ_ROUNDS, database=None)
@given(
    st.lists(
        st.sampled_from(re.split(r"(\W)", WARDEN + EELS + "W:2(20) ● | ²")) | st.text(max_size=3)
    )
)
def test_any_text_is_read_or_refused(pieces):
    text = "".join(pieces).encode(errors="replace").decode()
    try:
        found = read("cthulhu7", text, "health")
    except Refused as refusal:
        cause = str(refusal)
    else:
        cause = None
    assert (
        "x.txt" in cause
        if cause
        else all(health[0] is None or health[0] > 0 for health in found.values())
    )


def test_where_both_games_are_played_each_block_follows_its_own():
    vampire = "Husk\nClan: Gangrel\nGeneration: 9th\nPhysical: Dexterity 3, Stamina 4"
    assert read("mixed", f"{WARDEN}\n{vampire}", "health", "dexterity") == {
        "THE LOCK WARDEN": [11, None],
        "Husk": [None, 3],
    }


def test_a_monster_has_intelligence_and_no_sanity():
    text = "Husk\nFOR 70 CON 50 TAI 80 DEX 50 INT 65\nPV : 13\nPerte de Santé mentale : 0/1D6"
    assert read("cthulhu7", text, "health", "sanity") == {"Husk": [13, None]}


def test_an_investigators_intelligence_is_taken_with_no_sanity_beside_it():
    with campaign_with("cthulhu7") as campaign:
        campaign.run("add", {"name": "Ana", "health": 9, "sanity": 50, "intelligence": 60})
        import_files(campaign, [ImportedFile("a.csv", b"Name,HP,INT\nAna,9,70\n")], overwrite=True)
        assert facts(campaign)["Ana"]["intelligence"] == 70
