"""Makes tests/samples/release-VERSION from the programs of a release, for test_releases.py.

Usage: CAROM_BIN=ITS/build/bin python3 -B record_release.py
"""
import json
import shutil
import socket
import unittest

from harness import BIN, SAMPLE_TABLE, SAMPLES, Case, wait_for
from survey import Survey, brisk_pong

# Every setting of 1.0, none at its default. `agones` has its own tests.
CONFIG = """\
[server]
bind = 127.0.0.1
port = 0
public-address = carom.example.org:4000
name = "Café Ж"
data-dir = data
tables = tables
password-file = password
max-players = 50
max-rooms = 20
max-per-address = 10
idle-seconds = 0
score-limit = 5
replay-quota-mib = 100
replay-days = 0
drain-seconds = 1
http = 127.0.0.1:0
log-format = json
agones = false
claim-seconds = 30
"""
STORED = ("carom.ini", "password", "tables", "data", "ada", "bob")
PATIENCE_S = 180


class Recording(Case):
    def write_settings(self):
        self.write("carom.ini", CONFIG.encode())
        self.write("password", b"sesame\n")
        (self.folder / "tables").mkdir()
        self.write("tables/brisk.json", brisk_pong())
        # A name that was free in 1.0, and that a built-in table has had since.
        table = SAMPLE_TABLE.read_text().replace('"sample"', '"harbor"')
        self.write("tables/harbor.json", table.replace('"balls": 3', '"balls": 1').encode())

    def join(self, name, *arguments):
        bot = self.bot(self.server.address, "--name", name, "--profile", name.lower(),
                       "--password-file", "password", *arguments)
        bot.wait_for_log(" room ")
        return bot

    def play_offline(self):
        """Leaves a high score and a replay in Ada's profile."""
        (self.folder / "ada").mkdir()
        game = self.start("carom", "--profile", "ada", "--name", "Ada", "--autoplay", "--table",
                          "tables/harbor.json", "--record", "ada/own.carom", "--input-log", "log",
                          SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        log = self.folder / "log"
        wait_for(lambda: log.exists() and "screen result" in log.read_text(), "the end", PATIENCE_S)
        game.stop()

    def finish_matches(self):
        for players in ({"Ada": "brisk", "Bob": "brisk"}, {"Ada": "harbor"}):
            bots = [self.join(name, "--table", table) for name, table in players.items()]
            wait_for(lambda: "the result is saved" in bots[0].log, "a result", PATIENCE_S)
            for bot in bots:
                bot.stop()

    def ban(self):
        self.join("Cy")
        self.admin("ban", "Cy", "--reason", "it's rude")
        self.admin("ban", "10.0.0.0/8")

    def exchange_query(self):
        """What the release's client sends first, and what its server answers."""
        with socket.socket(type=socket.SOCK_DGRAM) as relay:
            relay.bind(("127.0.0.1", 0))
            relay.settimeout(10)
            bot = self.bot("127.0.0.1:%d" % relay.getsockname()[1])
            request = relay.recv(2048)
            bot.kill()
            relay.sendto(request, ("127.0.0.1", self.server.port))
            while (reply := relay.recv(2048)) == request:
                pass
        return {"request": request.hex(), "reply": reply.hex()}

    def stop_in_a_match(self):
        bots = [self.join(name, "--room", "EVENING", "--table", "brisk") for name in ("Ada", "Bob")]
        wait_for(lambda: sum(self.rows("rooms")[-1]["scores"]) >= 1, "a goal", PATIENCE_S)
        players = self.rows("players")
        self.server.stop()
        reports = []
        for bot in bots:
            bot.process.terminate()
            reports.append(bot.finish(1).json())
        return [{"name": report["name"], "seat": report["seat"], "score": report["score"],
                 "key": next(row["key"] for row in players if row["name"] == report["name"])}
                for report in reports]

    def describe_replays(self):
        return {str(path.relative_to(self.folder)):
                self.start("carom-server", "replay", "info", path, "--json").finish().json()
                for path in sorted(self.folder.rglob("*.carom"))}

    def runTest(self):
        version = self.start("carom-bot", "--version").finish().out.split()[1]
        facts = {"version": version, "interface": Survey(self).found}
        shutil.rmtree(self.data)
        self.write_settings()
        self.play_offline()
        self.server = self.wait_until_serving(self.start("carom-server", "--config", "carom.ini"))
        self.finish_matches()
        self.ban()
        facts.update(invite=self.server.invite, bans=self.rows("bans"), query=self.exchange_query(),
                     results=json.loads(self.server.get("/results")[1]))
        facts.update(players=self.stop_in_a_match(), replays=self.describe_replays())

        sample = SAMPLES / ("release-" + version.rpartition(".")[0])
        sample.mkdir()
        for name in STORED:
            shutil.move(self.folder / name, sample)
        physics = BIN.parents[1] / "shared/physics"
        for name in ("example/bounce.c", "include/carom/physics.h"):
            shutil.copy(physics / name, sample)
        (sample / "facts.json").write_text(json.dumps(facts, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    unittest.main()
