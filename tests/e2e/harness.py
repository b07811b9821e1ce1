"""Runs the real programs on loopback, in a scratch folder, and ends whatever it started."""
import contextlib
import json
import os
import pathlib
import re
import socket
import subprocess
import tempfile
import time
import unittest
import urllib.error
import urllib.request

BIN = pathlib.Path(os.environ["CAROM_BIN"])
SAMPLES = pathlib.Path(__file__).resolve().parents[1] / "samples"
SAMPLE_TABLE = SAMPLES / "table-1.json"
BAD_LINK = "rtt=100,jitter=10,loss=5"
PATIENCE_S = 14


def wait_for(condition, what, patience_s=PATIENCE_S):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + patience_s
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return value


def read_hashes(path):
    """The whole lines of a hash log, which may still be growing."""
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    return {int(tick): value for tick, value in map(str.split, lines)}


def fetch(url, method="GET"):
    """The status and the body, past any proxy."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(urllib.request.Request(url, method=method), timeout=PATIENCE_S) as reply:
            return reply.status, reply.read()
    except urllib.error.HTTPError as refusal:
        with refusal:
            return refusal.code, refusal.read()


def metrics_of(server):
    lines = server.get("/metrics")[1].decode().splitlines()
    return {name.removeprefix("carom_"): float(value)
            for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Program:
    def __init__(self, command, stem, environment):
        self.out_path, self.log_path = stem.with_suffix(".out"), stem.with_suffix(".log")
        with self.out_path.open("w") as out, self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=out, stderr=log, env=environment,
                cwd=stem.parent)

    @property
    def out(self):
        return self.out_path.read_text()

    @property
    def log(self):
        return self.log_path.read_text()

    def wait_for_log(self, text):
        wait_for(lambda: text in self.log or self.process.poll() is not None, repr(text))
        assert text in self.log, self.log

    def finish(self, status=0, patience_s=PATIENCE_S):
        actual = self.process.wait(patience_s)
        assert actual == status, f"exit {actual}, not {status}:\n{self.log}"
        return self

    def stop(self):
        self.process.terminate()
        return self.finish()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def end(self):
        """A program that is killed writes no counts of the lines that it ran."""
        if "--coverage" in os.environ.get("CAROM_INSTRUMENT", ""):
            self.process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(3)
        self.kill()

    def json(self):
        (only,) = self.json_lines()
        return only

    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith(("CAROM_", "XDG_", "SDL_", "WAYLAND_"))}
        # The tests do not depend on whether the page has been built.
        self.environment.update(HOME=folder.name, DISPLAY="", CAROM_WEB="off",
                                CAROM_WEB_DIR=str(self.folder / "page"))
        self.started = 0
        self.data = self.folder / "data"

    def start(self, program, *arguments, **variables):
        self.started += 1
        path = BIN / program if program.startswith("carom") else program
        started = Program([path, *map(str, arguments)], self.folder / str(self.started),
                          {**self.environment, **variables})
        self.addCleanup(started.end)
        return started

    def serve(self, *arguments, **variables):
        return self.wait_until_serving(self.start(
            "carom-server", "--bind", "127.0.0.1", "--port", 0, *arguments, **variables))

    def wait_until_serving(self, server):
        server.wait_for_log("is listening on UDP")
        server.invite, _, server.link = wait_for(lambda: server.out.strip(),
                                                 "the invite").partition("\n")
        server.port = int(re.search(r"UDP 127.0.0.1:(\d+)", server.log)[1])
        server.address = f"127.0.0.1:{server.port}"
        if "HTTP is on " in server.log:
            server.http_port = int(re.search(r"HTTP is on 127.0.0.1:(\d+)", server.log)[1])
            root = f"http://127.0.0.1:{server.http_port}"
            server.get = lambda path, *method: fetch(root + path, *method)
        return server

    def bot(self, address, *arguments):
        return self.start("carom-bot", address, "--json", *arguments)

    def admin(self, *arguments, status=0):
        """For the server whose data folder is self.data."""
        return self.start("carom-server", "admin", *arguments,
                          CAROM_DATA_DIR=str(self.data)).finish(status)

    def rows(self, *arguments):
        return json.loads(self.admin(*arguments, "--json").out)

    def player(self, name, *arguments, address=None):
        """A bot on self.server, whose key goes with its name."""
        return self.bot(address or self.server.address, "--name", name, "--profile",
                        name.encode().hex(), *arguments)

    def playing(self, name, *arguments, address=None):
        player = self.player(name, *arguments, address=address)
        player.wait_for_log("room")
        return player

    def write(self, name, content):
        (self.folder / name).write_bytes(content)
        return self.folder / name
