"""The command, as a user types it."""

import json
import os
import shlex

import pytest

from convalesce_bridge.cli import root
from tests.support import built_in

ANA = ["add", "Ana", "--health", 12, "--physique", 40]


@pytest.fixture
def game(terminal):
    terminal.new("d100")
    terminal.run(*ANA)
    return terminal


def test_which_campaign_is_meant(terminal):
    assert "convalesce new" in terminal.run("show", status=1).stderr
    terminal.new("d100", file="a.campaign")
    terminal.run("advance", "1h")
    terminal.new("d100", file="b.campaign")
    assert "a.campaign, b.campaign" in terminal.run("show", status=1).stderr
    env = {"CONVALESCE_CAMPAIGN": "a.campaign"}
    assert terminal.json("show", env=env)["time"] == 3600
    assert terminal.json("show", "-c", "b.campaign", env=env)["time"] == 0
    assert terminal.json("--campaign=b.campaign", "show", env=env)["time"] == 0
    assert "c.campaign" in terminal.run("show", "-c", "c.campaign", status=1).stderr
    assert not (terminal.folder / "c.campaign").exists()


def test_a_result_says_why(game):
    game.run("damage", "Ana", 8)
    game.run("care", "Ana", "--medical")
    assert (
        "Physique 40, advantage (medical care): 12, 33, critical success. +4 Health (2d3: 3, 1). "
        "The wound of day 1 heals."
    ) in game.run("advance", "1w", "--dice", "12,33,3,1").stdout


def test_the_log_is_data_that_is_read_in_either_language(game):
    game.run("damage", "Ana", 8)
    game.run("advance", "1w", "--dice", "12,3")
    roll = game.json("log")["log"][-2]
    assert (roll["plugin"], roll["dice"]) == ("major_wounds", [{"dice": "1d100", "faces": [12]}])
    assert "Physique 40\xa0: 12, succès. +3 de Santé" in game.run("log", "--lang", "fr").stdout
    game.run("undo")
    assert "Physique" not in game.run("log").stdout


@pytest.mark.parametrize(
    ("typed", "status", "told"),
    [
        ("damge Ana 3", 2, "Did you mean damage"),
        ("damage Anna 3", 1, "Did you mean Ana"),
        ("damage Ana -3", 2, "amount"),
        ("damage Ana 2.5", 2, "whole number"),
        ("damage Ana 3 --dice x", 2, "dice"),
        ("damage Ana 3 --dice 4", 1, "No roll needed"),
        ("damage Ana 3 --type lethal", 1, "health_ladder"),
        ("advance 3", 2, "unit"),
        ("advance 99999y", 2, "10000 years"),
        ("rest Ana", 2, "--for"),
        ("set Ana helth=3", 2, "Did you mean health"),
        ("set Ana", 2, "FACT=VALUE"),
        ("option major_wound.heals_at half", 1, "major_wounds.heals_at"),
        ("option major_wounds.heals_at never", 2, "maximum, beyond_maximum, half"),
        ("plugins disable health", 1, "major_wounds"),
        ("new game.campaign --preset d100", 1, "already exists"),
        ("new other --preset d10", 1, "Did you mean d100"),
        ("new no/where.campaign --preset d100", 1, "Could not write"),
        ("import nothing.json", 1, "nothing.json"),
        ("import game.campaign", 1, "game.campaign"),
        ("export game.campaign --overwrite", 1, "game.campaign"),
        ("serve --host 0.0.0.0", 2, "--lan"),
        ("show --plugins-dir nowhere", 2, "nowhere"),
        ("redo", 1, "nothing to redo"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(game, typed, status, told):
    done = game.run(*typed.split(), status=status)
    assert told in done.stderr
    assert (done.stdout, game.json("show")["revision"]) == ("", 1)


@pytest.mark.parametrize(
    ("typed", "status"), [("show", 0), ("show --help", 0), ("redo", 1), ("rest Ana", 2)]
)
def test_a_new_process_prints_what_these_tests_see(game, typed, status):
    """The other tests share a process, in which no command may leave its language to the next."""
    for language in "fr", "en":
        words, env = [*typed.split(), "--lang", language], {"COLUMNS": "80"}
        here = game.run(*words, status=status, env=env)
        apart = game.run(*words, status=status, env=env, spawn=True)
        assert (here.stdout, here.stderr) == (apart.stdout, apart.stderr)


def test_a_french_campaign_speaks_french_throughout(terminal):
    terminal.new("vampire", "--lang", "fr")
    terminal.run("add", "Vic", "--nature", "vampire")
    assert (
        "2 niveaux de dégâts létaux\xa0: Blessure légère" in terminal.run("damage", "Vic", 2).stdout
    )
    assert "[XX·····]" in terminal.run("show").stdout
    assert "Il manque l’argument" in terminal.run("mend", status=2).stderr
    assert "Exemple" in terminal.run("mend", "--help").stdout
    assert terminal.facts("Vic")["level"] == "hurt"


LISTED = [n for n, (_, c) in built_in().all_rules.commands.items() if not c.__convalesce__.hidden]


@pytest.mark.parametrize("name", dict.fromkeys([*root._MODULE_OF, *LISTED]))
def test_every_command_has_help_with_an_example(terminal, name):
    assert f"Example:\n  convalesce {name}" in terminal.run(name, "--help").stdout


def test_a_long_skip_is_summed_up_by_character(game):
    game.run("damage", "Ana", 11)
    game.run("lose", "Ana", "physique", 40)
    short = game.run("advance", "20w", "--through").stdout
    game.run("undo")
    full = game.run("advance", "20w", "--through", "--full").stdout
    assert short.startswith("Ana\n")
    assert ("Weekly roll" in short, "Weekly roll" in full) == (False, True)


def test_a_tables_rules_travel_as_toml(game):
    game.run("plugins", "enable", "dying")
    for option in (
        "conditions.max_stress 30",
        "conditions.stress_relief 2d6",
        "major_wounds.blocks_rest yes",
    ):
        game.run("option", *option.split())
    game.run("export", "table.toml")
    game.run("new", "other.campaign", "--preset", "table.toml")
    for listing in "option", "plugins":
        assert game.json(listing, "-c", "other.campaign") == game.json(
            listing, "-c", "game.campaign"
        )


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n")]
)
def test_an_export_as_windows_saves_it(game, encoding, newline):
    game.run("afflict", "Ana", "fièvre")
    game.run("export", "saved.json")
    saved = game.folder / "saved.json"
    saved.write_text(saved.read_text("utf-8"), encoding, newline=newline)
    before = game.facts("Ana")
    assert "has characters" in game.run("import", saved, status=1).stderr
    game.run("remove", "Ana")
    game.run("import", saved)
    assert game.facts("Ana") == before


def test_an_encoding_that_would_be_a_guess_is_refused(game):
    (game.folder / "old.json").write_bytes('{\n"name": "Éloïse"}'.encode("cp1252"))
    assert "line 2, is not UTF-8" in game.run("import", "old.json", status=1).stderr


def test_text_never_steers_the_terminal(game):
    game.run("add", "[red]:smile:{name}", "--health", 5, "--physique", 5)
    assert "[red]:smile:{name}" in game.run("show", env={"COLUMNS": "200"}).stdout
    game.run("export", "saved.json")
    saved = game.folder / "saved.json"
    document = json.loads(saved.read_text("utf-8"))
    document["log"][0] |= {
        "name": "\x1b]0;x\x07",
        "text": {"id": "\x9b2J {a.__class__}", "values": {"a": "b"}},
    }
    document["characters"][0]["components"]["conditions"] = {
        "version": 1,
        "data": {"names": ["\x1b[2J"]},
    }
    saved.write_text(json.dumps(document))
    game.run("import", saved, "--overwrite")
    printed = "".join(game.run(*words).stdout for words in (["log"], ["show", "Ana"], ["recap"]))
    for typed in ["show", "\x1b]0;x\x07"], ["show", "--\x07"], ["\x07"]:
        printed += game.run(*typed, status=1 if "]" in typed[-1] else 2).stderr
    assert not set("\x1b\x07\x9b") & set(printed)
    assert "{a.__class__}" in printed


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_that_is_not_utf8(game, encoding):
    env = {"PYTHONIOENCODING": encoding, "PYTHONUTF8": "0"}
    game.run("add", "Łucja", "--health", 5, "--physique", 5)
    assert "##########" in game.run("show", env=env, spawn=True, errors="replace").stdout
    shown = game.json("show", "--lang", "fr", env=env, spawn=True)
    assert shown["characters"][1]["name"] == "Łucja"


def test_a_backup_opens_with_its_undo_history(game):
    copy = game.json("backup")["result"]["file"]
    game.run("remove", "Ana")
    assert "already exists" in game.run("backup", copy, status=1).stderr
    assert game.json("undo", "-c", copy)["result"]["command"].startswith("add Ana")


def test_doctor(game, tmp_path):
    assert "is sound" in game.run("doctor").stdout
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "bad.py").write_text("1 / 0")
    assert "ZeroDivisionError" in game.run("doctor", "--plugins-dir", "rules", status=1).stdout
    os.truncate(game.folder / "game.campaign", 9000)
    assert "damaged" in game.run("doctor", status=1).stdout


def test_trace_shows_calls_answers_and_changes(game):
    trace = game.run("damage", "Ana", 3, "--trace").stderr
    for line in (
        "health.apply_blow(Ana)",
        "Ana health.current: 12 => 9",
        "-> Natural healing (day 2)",
    ):
        assert line in trace


BEFORE_THE_EXAMPLE = {
    "answer": ["set Ana rolls=table", "check Ana physique"],
    "resume": ["effect Ana Ache --damage 4 --every 1h", "advance 1d"],
    "revive": ["set Ana dead=true"],
    "cure": ["afflict Ana fever"],
    "lift": ["effect Ana Burning"],
    "mend": ["damage Vic 2"],
    "wake": ["torpor Vic"],
    "unstake": ["stake Vic"],
    "next": ["combat start", "initiative Ana 3"],
    "treat": ["damage Ana 1"],
    "sanity-day": ["sanity Ana 1"],
    "end-bout": ["set Ana insanity=indefinite", "sanity Ana 1"],
    "death-save": ["set Rip death_save=due"],
    "plugins": ["plugins disable panic"],
    "house-rules": ["import rules.toml"],
    "add": ["remove Ana"],
}


@pytest.mark.parametrize("name", LISTED)
def test_a_declared_example_is_accepted(terminal, name):
    plugins = [id_ for id_, plugin in built_in().plugins.items() if plugin.about.switchable]
    (terminal.folder / "all.toml").write_text(f"plugins = {json.dumps(plugins)}")
    (terminal.folder / "rules.toml").write_text("[effects.Poison]")
    terminal.new("all.toml")
    sheet = "--health 12 --physique 40 --sanity 50 --fear 30 --first-aid 50"
    cast = [f"add {who} {sheet}" for who in ("Ana", "Bo", "Rip", "Doc")]
    cast += ["add Vic --nature vampire --blood 5", "add Mo --nature mortal"]
    example = built_in().all_rules.commands[name][1].__convalesce__.example
    for words in *cast, *BEFORE_THE_EXAMPLE.get(name, ()), example:
        terminal.run(*shlex.split(words))


def test_what_a_gm_in_a_hurry_types(terminal):
    terminal.new("mixed", "--lang", "fr")
    terminal.run("add", "Garde", "--count", 2, "--nature", "goule")
    terminal.run("add", "Ana", "--health", 12, "--physique", 40)
    terminal.run("damage", "Garde", "1,Garde", 2, "Ana", 3, "--type", "létal")
    assert [terminal.facts(f"Garde {n}")["lethal"] for n in (1, 2)] == [3, 3]
    terminal.run("set", "ana", "santé=4")
    assert terminal.facts("Ana")["health"] == 4
    assert terminal.json("advance", 2, "heures")["result"]["time"] == 7200
    assert "convalesce damage Ana,Bo 3" in terminal.run("damage", "Ana", status=2).stderr


@pytest.mark.parametrize("words", [["damage", "Ana", 1], ["show"]])
def test_a_command_imports_no_rule_that_is_off(terminal, words):
    terminal.new("d100")
    terminal.run("add", "Ana", "--health", 12, "--physique", 40)
    imports = terminal.run(*words, spawn=True, env={"PYTHONVERBOSE": "1"}).stderr
    assert "import 'convalesce_rules.health'" in imports
    assert "import 'convalesce_rules.torpor'" not in imports


@pytest.mark.parametrize("words", ["fear", "fea", "peur", "Sauvegarde de Peur"])
def test_a_choice_is_answered_in_the_words_of_its_question(terminal, words):
    terminal.new("mothership1", "--lang", "fr")
    terminal.run("add", "Rip", "--health", 10, "--body", 30, "--fear", 35, "--stress", 20)
    terminal.run("stress", "Rip", 2)
    terminal.run("answer", "--choice", words)
    assert terminal.facts("Rip")["fear"] == 33
