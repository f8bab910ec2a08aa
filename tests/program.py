"""The real `sightline` program, in processes of its own, on a library of its own."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import requests

ROOT = Path(__file__).parents[1]
TESTS_OWN = ("DATABASE_URL", "REDIS_URL", "DJANGO_ALLOW_ASYNC_UNSAFE")


def eventually(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return result


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


class Program:
    """It uses SQLite unless `environment` says otherwise."""

    def __init__(self, library, **environment):
        self.library = library
        inherited = {name: value for name, value in os.environ.items() if name not in TESTS_OWN}
        self.environment = {**inherited, "SIGHTLINE_LIBRARY": str(library), "SIGHTLINE_WORKERS": "2", **environment}
        installed = os.environ.get("TEST_COMMAND")
        self.command = [installed] if installed else [sys.executable, str(ROOT / "manage.py")]

    def run(self, *arguments, status=0, stdin=""):
        command = [*self.command, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, input=stdin, capture_output=True, text=True, timeout=600)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def records(self, *arguments, status=0):
        return [json.loads(line) for line in self.run(*arguments, "--json", status=status).stdout.splitlines()]

    @contextmanager
    def started(self, *arguments):
        with (self.library.parent / "program.log").open("a") as log:
            command = [*self.command, *map(str, arguments)]
            with psutil.Popen(command, env=self.environment, stdout=subprocess.PIPE, stderr=log, text=True) as process:
                try:
                    yield process
                finally:
                    if process.poll() is None:
                        process.send_signal(signal.SIGTERM)

    @contextmanager
    def serving(self, *arguments):
        token = self.run("token", "add", "tests").stdout.strip()
        with self.started("serve", *arguments, "--port", 0, "--no-browser") as process:
            yield Server(process, token)

    @property
    def log(self):
        return (self.library.parent / "program.log").read_text()


class Server:
    def __init__(self, process, token):
        self.process = process
        self.link = process.stdout.readline().strip()
        self.url = self.link.partition("/sign-in/")[0]
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {token}"

    def api(self, method, path, body=None):
        response = self.session.request(method, f"{self.url}/api{path}", json=body, timeout=120)
        assert response.ok, response.text
        return response.json() if response.content else None

    def wait_until_analysed(self, count):
        eventually(lambda: self.api("GET", "/status")["analysed"] == count)


def kill_everything(process):
    """As a power cut would."""
    for member in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()
