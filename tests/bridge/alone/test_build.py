"""`convalesce build foundry`, and the words of the mode that it makes."""

import json
import re
import zipfile

import pytest

from convalesce_bridge.tabletops.foundry.packaging import MODULE
from tests.bridge.browser.builds import pyodide_folder, uncompiled


@pytest.mark.slow
def test_the_zip_is_one_module_of_at_most_20_mb_with_its_manifest_beside_it(built):
    manifest = json.loads((built / "module.json").read_bytes())
    assert manifest["download"] == "https://example.org/mods/built.zip"
    assert manifest["manifest"] == "https://example.org/mods/module.json"
    with zipfile.ZipFile(built / "built.zip") as archive:
        assert json.loads(archive.read("convalesce/module.json")) == manifest
        names = archive.namelist()
        assert sum(entry.file_size for entry in archive.infolist()) <= 20_000_000
    assert (built / "built.zip").stat().st_size <= 20_000_000
    assert len(names) == len(set(names))
    needed = [*manifest["esmodules"], "engine/engine.js", "engine/LICENSES.txt", "board/index.html"]
    assert {f"convalesce/{name}" for name in needed} <= set(names)


def test_a_site_holds_the_module_and_each_build_is_an_update(terminal):
    site, versions = terminal.folder / "site", []
    words = "build", "web", site, "--pyodide", pyodide_folder(), "--url", "https://example.org/a"
    for _ in range(2):
        with uncompiled():
            told = terminal.run(*words).stdout
        manifest = json.loads((site / "foundry/module.json").read_bytes())
        versions.append([*map(int, manifest["version"].split("."))])
    (zipped,) = site.glob("foundry/*.zip")
    assert manifest["download"] == f"https://example.org/a/foundry/{zipped.name}"
    assert json.loads(zipfile.ZipFile(zipped).read("convalesce/module.json")) == manifest
    assert (versions[0] < versions[1], manifest["compatibility"]) == (True, {"minimum": "13"})
    for text in told, (site / "index.html").read_text("utf-8"), manifest["manifest"]:
        assert "https://example.org/a/foundry/module.json" in text
    assert zipped.name not in (site / "offline.js").read_text("utf-8")
    assert "address of the folder" in terminal.run(*words[:-1], "example.org", status=2).stderr


def test_with_no_url_it_writes_the_zip_alone(terminal):
    with uncompiled():
        told = terminal.run("build", "foundry", "a.zip", "--pyodide", pyodide_folder()).stdout
    assert "Unpack it in Data/modules" in told
    assert [path.name for path in terminal.folder.iterdir()] == ["a.zip"]
    with zipfile.ZipFile(terminal.folder / "a.zip") as archive:
        manifest = json.loads(archive.read("convalesce/module.json"))
    assert (manifest["flags"], "download" in manifest) == ({"convalesce": {"engine": True}}, False)


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        (["a.zip", "--url", "example.org/a.zip"], "whole address of the zip"),
        (["a.zip", "--url", "https://example.org/mods/"], "whole address of the zip"),
        (["a.zip", "--url", "https://[example.org/a.zip"], "whole address of the zip"),
        (["a.zip", "--url", "https://example.org/a.zip"], "module.json already exists"),
        (["module.json", "--overwrite"], "ends in .zip"),
        (["a.zip", "--plugin", "nonesuch"], "nonesuch"),
    ],
)
def test_a_refusal_writes_nothing(terminal, words, refusal):
    (theirs := terminal.folder / "module.json").write_text("theirs")
    done = terminal.run("build", "foundry", *words, status=None)
    assert (done.returncode != 0, refusal in done.stderr) == (True, True)
    assert (list(terminal.folder.iterdir()), theirs.read_text()) == ([theirs], "theirs")


def test_each_word_is_in_both_languages_and_is_used():
    english, french = (
        {
            key.removeprefix("CONVALESCE.Alone."): sorted(re.findall(r"\{\w+\}", text))
            for key, text in json.loads((MODULE / f"lang/alone-{code}.json").read_bytes()).items()
        }
        for code in ("en", "fr")
    )
    assert english == french
    source = "".join(path.read_text("utf-8") for path in (MODULE / "scripts/alone").iterdir())
    assert set(re.findall(r'(?:tell\(|offer\(.*?, )"([\w.]+)"', source)) <= english.keys()
    assert [key for key in english if f'"{key.rpartition(".")[2]}"' not in source] == []
