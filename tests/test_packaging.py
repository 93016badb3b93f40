"""What a user installs, in fresh environments outside the checkout: `pytest -m packaging`."""

import json
import shutil
import subprocess
import sys
import tomllib
import uuid
import venv
from pathlib import Path

import pytest
from playwright.async_api import expect

from convalesce_bridge.client import connect
from tests.browser import chromium
from tests.conftest import Terminal

pytestmark = [pytest.mark.packaging, pytest.mark.timeout(1800)]

ROOT = Path(__file__).parent.parent


def run(*words, cwd=None):
    done = subprocess.run(list(map(str, words)), cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(python, *requirements, cwd=None):
    """With our own pip: giving each environment one takes seconds."""
    run(sys.executable, "-m", "pip", "--python", python, "install", *requirements, cwd=cwd)


def environment(folder, *requirements):
    """The Python of a new environment that has these."""
    venv.create(folder / "env")
    python = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    install(python, *requirements)
    return python


def terminal_of(python, folder):
    return Terminal(folder, [python.with_name("convalesce")])


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """The working tree as a git repository, as an sdist, and as a wheel built from that sdist."""
    clone = tmp_path_factory.mktemp("clone")
    for name in run("git", "ls-files", "-coz", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in ["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "test"]:
        run("git", *words, cwd=clone)
    run(sys.executable, "-m", "build", cwd=clone)
    (wheel,), (sdist,) = clone.glob("dist/*.whl"), clone.glob("dist/*.tar.gz")
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{clone.as_uri()}", "folder": clone}


# The longest comes first, so that the others run beside it.
def test_the_lowest_declared_dependencies(sources, tmp_path, monkeypatch):
    monkeypatch.setenv("SOAK", "0")  # The long runs test our rules, not the libraries.
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = project["dependencies"] + project["optional-dependencies"]["planarally"]
    lowest = [requirement.replace(">=", "==") for requirement in declared]
    python = environment(tmp_path, f"{sources['wheel']}[test]", *lowest)
    chosen = ["core", "plugins", "bridge/test_socket.py", "bridge/test_cli.py", "bridge/planarally"]
    report = run(
        python, "-m", "pytest", *(f"tests/{name}" for name in chosen), cwd=sources["folder"]
    )
    assert " passed" in report


@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
async def test_the_demo_the_board_french_and_the_foundry_module(sources, kind, tmp_path):
    with terminal_of(environment(tmp_path, sources[kind]), tmp_path) as terminal:
        server = terminal.serve("demo.campaign", "--lang", "fr", command="demo")
        async with chromium() as browser:
            page = await browser.new_page()
            await page.goto(server.page)
            await expect(page.get_by_text("Niveaux de santé").first).to_be_visible(timeout=30_000)
        assert "Santé" in terminal.run("damage", "Ana", 1).stdout

        (tmp_path / "foundry" / "Data").mkdir(parents=True)
        terminal.run("foundry", "install", "foundry")
        module = tmp_path / "foundry" / "Data" / "modules" / "convalesce"
        manifest = json.loads((module / "module.json").read_text(encoding="utf-8"))
        named = [*manifest["esmodules"], *(entry["path"] for entry in manifest["languages"])]
        assert [name for name in named if not (module / name).is_file()] == []
        link = f"http://127.0.0.1:{server.port}/invite/{uuid.uuid4()}"
        assert "[planarally]" in terminal.run("planarally", "connect", link, status=1).stderr


async def test_a_generated_plugin_from_its_first_command_to_the_board(sources, tmp_path):
    python = environment(tmp_path, sources["wheel"])
    with terminal_of(python, tmp_path) as terminal:
        terminal.run("plugins", "new", "dread")
        package = tmp_path / "convalesce-dread"
        install(python, "-e", ".[test]", cwd=package)
        assert "1 passed" in run(python, "-m", "pytest", cwd=package)
        terminal.run("plugins", "check", "dread", "--games", 3)

        for file in "on.campaign", "off.campaign":
            terminal.new("d100", file=file)
            terminal.run("add", "Ana", "--health", 12, "--physique", 40, "-c", file)
        terminal.run("plugins", "enable", "dread", "-c", "on.campaign")
        assert "+1 dread" in terminal.run("dread", "Ana", "-c", "on.campaign").stdout
        assert "is off" in terminal.run("dread", "Ana", "-c", "off.campaign", status=1).stderr

        server = terminal.serve("on.campaign")
        async with connect(server.socket, server.gm_token) as gm, chromium() as browser:
            await gm.command("dread", {"character": "Ana"})
            page = await browser.new_page()
            await page.goto(server.page)
            await gm.command("dread", {"character": "Ana"})
            await expect(page.get_by_role("article")).to_contain_text("Dread3", timeout=30_000)


def test_the_examples_pass_their_tests_and_mypy_against_the_wheel(sources, tmp_path):
    examples = [
        sources["folder"] / "docs" / "examples" / name
        for name in ("bleeding", "infection", "vampire5")
    ]
    python = environment(tmp_path, sources["wheel"], "pytest", *examples)
    for example in examples:
        copy = shutil.copytree(example, tmp_path / example.name)
        assert " passed" in run(python, "-m", "pytest", cwd=copy)
        strict = ["--strict", "--python-executable", python, f"convalesce_{example.name}"]
        assert "Success" in run(sys.executable, "-m", "mypy", *strict, cwd=copy)
