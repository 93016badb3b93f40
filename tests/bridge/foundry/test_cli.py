"""`convalesce foundry`."""

import importlib.metadata
import json
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from convalesce import Refused
from convalesce_bridge.tabletops.foundry import packaging
from convalesce_bridge.tabletops.foundry.packaging import MODULE, module_files
from tests.bridge.foundry.samples import edited, house_hero

PACKED = {name: path.read_bytes() for name, path in module_files().items()}


PAIRS = ["health=props.pv", "max-health=system.props.pv_max"]


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "Foundry é" / "Data"
    (folder / "modules").mkdir(parents=True)
    return folder


@pytest.mark.parametrize("given", ["..", ".", "modules"])
def test_install_takes_the_user_data_folder_or_one_inside(terminal, data, given):
    terminal.run("foundry", "install", data / given)
    assert contents(data / "modules" / "convalesce") == PACKED


@pytest.mark.skipif(sys.platform != "linux", reason="other platforms ignore XDG_DATA_HOME")
def test_install_finds_the_usual_folder_and_follows_its_options(terminal, data, tmp_path):
    env = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path), "FOUNDRY_VTT_DATA_PATH": ""}
    usual = tmp_path / "FoundryVTT"
    assert str(usual) in terminal.run("foundry", "install", env=env, status=1).stderr
    (usual / "Data").mkdir(parents=True)
    installed = terminal.json("foundry", "install", env=env)["result"]["folder"]
    assert Path(installed) == usual / "Data" / "modules" / "convalesce"
    (usual / "Config").mkdir()
    (usual / "Config" / "options.json").write_text(json.dumps({"dataPath": str(data.parent)}))
    terminal.run("foundry", "install", env=env)
    assert (data / "modules" / "convalesce" / "module.json").is_file()


def test_install_replaces_an_earlier_release_whole(data):
    target = packaging.install(data / "modules")
    (target / "scripts" / "gone.js").write_text("")
    packaging.install(data / "modules")
    assert contents(target) == PACKED
    assert list((data / "modules").iterdir()) == [target]


def test_install_leaves_a_module_that_has_the_engine(data):
    manifest = packaging.install(data / "modules") / "module.json"
    built = json.loads(manifest.read_bytes()) | {"flags": packaging.WITH_ENGINE}
    manifest.write_text(json.dumps(built))
    with pytest.raises(Refused, match="has Convalesce inside"):
        packaging.install(data / "modules")
    assert json.loads(manifest.read_bytes()) == built


@pytest.mark.parametrize("file", ["notes.txt", "module.json"])
def test_install_leaves_a_folder_that_is_not_our_module(data, file):
    target = data / "modules" / "convalesce"
    target.mkdir()
    (target / file).write_text('{"id": "mine"}')
    with pytest.raises(Refused, match="not our module"):
        packaging.install(data / "modules")
    assert contents(target) == {file: b'{"id": "mine"}'}


@pytest.mark.parametrize("step", ["copying", "renaming"])
def test_a_failed_install_leaves_the_earlier_release(data, monkeypatch, step):
    target, rename = packaging.install(data / "modules"), Path.rename
    (target / "scripts" / "earlier.js").write_text("")
    before = contents(data)

    def fail(path, to):
        if step == "renaming" and path.suffix != ".partial":
            return rename(path, to)
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(*((shutil, "copyfile") if step == "copying" else (Path, "rename")), fail)
    with pytest.raises(Refused, match="No space left"):
        packaging.install(data / "modules")
    assert contents(data) == before


def test_zip(terminal):
    terminal.run("foundry", "zip")
    with zipfile.ZipFile(terminal.folder / "convalesce-foundry.zip") as archive:
        packed = {name: archive.read(name) for name in archive.namelist()}
    assert packed == {f"convalesce/{name}": data for name, data in PACKED.items()}
    assert "--overwrite" in terminal.run("foundry", "zip", status=1).stderr
    terminal.run("foundry", "zip", "--overwrite")
    assert "nowhere" in terminal.run("foundry", "zip", "nowhere/module.zip", status=1).stderr


def test_the_manifest_names_this_release_and_files_that_exist():
    manifest = json.loads((MODULE / "module.json").read_bytes())
    assert manifest["version"] == importlib.metadata.version("convalesce")
    assert manifest["compatibility"] == {"minimum": "13"}
    languages = [each["path"] for each in manifest["languages"]]
    assert {*manifest["esmodules"], *manifest["styles"], *languages} <= PACKED.keys()


def test_the_module_has_each_of_its_words_in_both_languages():
    english, french = (
        {
            key.removeprefix("CONVALESCE."): sorted(re.findall(r"\{\w+\}", text))
            for file in (f"{code}.json", f"check-{code}.json")
            for key, text in json.loads((MODULE / "lang" / file).read_bytes()).items()
        }
        for code in ("en", "fr")
    )
    assert english == french
    source = b"".join(contents(MODULE / "scripts").values()).decode()
    assert set(re.findall(r'say\("([\w.]+)"', source)) <= english.keys()
    assert [key for key in english if "." not in key and f'{key}"' not in source] == []


class TestMap:
    @pytest.fixture(autouse=True)
    def _sample(self, terminal):
        terminal.new("d100")
        (terminal.folder / "ana.json").write_text(json.dumps(house_hero(health="9")))

    def test_it_lists_what_can_be_mapped_under_these_rules(self, terminal):
        listed = terminal.run("foundry", "map", "ana.json").stdout
        assert re.search(r"max_health +Maximum Health", listed)
        assert re.search(r"system.props.pv +9", listed)
        assert "devise" not in listed
        assert "lethal" not in listed

    def test_a_preview_keeps_nothing(self, terminal):
        shown = terminal.run("foundry", "map", "ana.json", *PAIRS, "--preview").stdout
        assert re.search(r"Health +9", shown)
        assert "no physique: rolls that need it are skipped" in shown
        assert terminal.json("show")["characters"] == []
        terminal.run("import", "ana.json", status=1)

    def test_a_mapping_serves_every_actor_of_its_system_until_it_is_forgotten(self, terminal):
        unnamed_system = edited(house_hero("Bo"), {"_stats": {}})
        (terminal.folder / "bo.json").write_text(json.dumps(unnamed_system))
        terminal.run("foundry", "map", "ana.json", *PAIRS)
        terminal.run("import", "ana.json", "bo.json")
        assert [terminal.facts(name)["health"] for name in ("Ana", "Bo")] == [9, 14]
        terminal.run("foundry", "map", "ana.json", "--forget")
        terminal.run("import", "ana.json", status=1)

    @pytest.mark.parametrize(
        ("pairs", "status", "refusal"),
        [
            (["health"], 2, "Expected FACT=FIELD"),
            ([*PAIRS, "health=props.stress"], 2, "health is given twice"),
            (["health=props.devise"], 1, "no number at system.props.devise"),
            (["health=props.pv"], 1, "needs one of: max_health"),
            ([*PAIRS, "stres=props.stress"], 1, "Did you mean stress?"),
            ([*PAIRS, "body=props.pv"], 1, "Two facts are mapped to one field"),
            (["lethal=props.stress"], 1, "health_ladder, which is off"),
        ],
    )
    def test_a_wrong_mapping_is_refused(self, terminal, pairs, status, refusal):
        assert refusal in terminal.run("foundry", "map", "ana.json", *pairs, status=status).stderr
