"""Fixtures that run the real command, and real servers, in a folder of their own."""

import json
import os
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "convalesce_bridge"]


@pytest.fixture(autouse=True, scope="session")
def _neutral_environment(tmp_path_factory):
    """No test reads the user's own house rules, campaign or language."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("CONVALESCE_")]:
            patch.delenv(name)
        patch.setenv("CONVALESCE_CONFIG", str(tmp_path_factory.mktemp("config")))
        patch.setenv("LC_ALL", "C.UTF-8")
        patch.setenv("PYTHONUTF8", "1")
        yield


class Server:
    """A `convalesce serve` process. `socket`, `page` and `gm_token` are its first campaign's."""

    def __init__(self, folder, words, campaigns, env):
        self._errors = folder / f"server-{len(list(folder.glob('server-*.log')))}.log"
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                [*words, "--json"],
                cwd=folder,
                env=os.environ | env,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )
        lines = [self.process.stdout.readline() for _ in range(campaigns)]
        assert all(lines), self.errors
        self.campaigns = [json.loads(line) for line in lines]
        first = self.campaigns[0]
        self.socket, self.page, self.gm_token = first["socket"], first["page"], first["gm_token"]
        self.port = int(self.socket.split("/")[2].rpartition(":")[2] or 0)

    @property
    def errors(self):
        return self._errors.read_text(encoding="utf-8")

    def stop(self):
        self.process.terminate()
        self._reap()

    def kill(self):
        self.process.kill()
        self._reap()

    def _reap(self):
        self.process.wait(20)
        self.process.stdout.close()


class Terminal:
    """Types commands in one folder, where the only campaign is found by itself."""

    def __init__(self, folder, command=COMMAND):
        self.folder = folder
        self.servers = []
        self._command = command

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self.servers:
            server.kill()
        for server in self.servers:
            assert "Traceback" not in server.errors, server.errors

    def run(self, *words, status=0, env=None, **settings):
        done = subprocess.run(
            [*self._command, *map(str, words)],
            cwd=self.folder,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
            **({"stdin": subprocess.DEVNULL} if "input" not in settings else {}),
            **settings,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def json(self, *words, **settings):
        return json.loads(self.run(*words, "--json", **settings).stdout)

    def new(self, preset, *words, file="game.campaign"):
        self.run("new", file, "--preset", preset, "--seed", 1, *words)
        return self.folder / file

    def facts(self, name):
        return self.json("show", name)["characters"][0]["facts"]

    def serve(self, *words, port=0, campaigns=1, env=None, command="serve"):
        words = [*self._command, command, *map(str, words), "--port", str(port)]
        self.servers.append(Server(self.folder, words, campaigns, env or {}))
        return self.servers[-1]


@pytest.fixture
def terminal(tmp_path):
    with Terminal(tmp_path) as terminal:
        yield terminal
