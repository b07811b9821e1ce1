"""Makes tests/samples/release-VERSION from this checkout's programs, for test_releases.py.

Usage: CAROM_BIN=CHECKOUT/build/bin python3 -B record_release.py
"""
import json
import shutil
import socket
import unittest

from harness import SAMPLE_TABLE, SAMPLES, Case, wait_for
from survey import Survey, brisk_pong

# Every setting that a lone server can have on loopback. What it records is kept for as long as
# can be, since the sample is opened years later.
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
map-port = false
map-lease-seconds = 120
web = off
web-url = https://carom.example.org/play
web-dir = page
bind-ipv6 = ::1
trusted-proxy = 127.0.0.2,10.0.0.0/8
motd = "Welcome; play nicely"
allow-list = false
moderators = aaaaaaaaaaaaaaaaaaaaaaaa
chat = on
keep-chat = 3650d
keep-visits = 3650d
results-secret = 0123456789abcdef
front = false
fleet = evening
fleet-port = 4001
service-account-dir = account
"""
STORED = ("carom.ini", "password", "tables", "data", "ada", "bob")
LISTS = ("bans", "mutes", "allowed", "reservations", "chat")
BOARDS = ("/leaderboard?mode=pong", "/high-scores?table=sample")
LIBRARY_FILES = {".": ("physics/example/bounce.c", "physics/include/carom/physics.h"),
                 "net": ("netcode/example/*.[ch]",), "net/carom": ("netcode/include/carom/*.h",)}
PATIENCE_S = 180


def copy_libraries(sample):
    """The installed headers, and the examples that are written against them."""
    for folder, patterns in LIBRARY_FILES.items():
        (sample / folder).mkdir(exist_ok=True)
        for pattern in patterns:
            for path in (SAMPLES.parents[1] / "shared").glob(pattern):
                shutil.copy(path, sample / folder)


class Recording(Case):
    def write_settings(self):
        self.write("carom.ini", CONFIG.encode())
        self.write("password", b"sesame\n")
        (self.folder / "tables").mkdir()
        self.write("tables/brisk.json", brisk_pong())
        table = SAMPLE_TABLE.read_text().replace('"balls": 3', '"balls": 1')
        self.write("tables/sample.json", table.encode())

    def join(self, name, *arguments):
        bot = self.bot(self.server.address, "--name", name, "--profile", name.lower(),
                       "--password-file", "password", *arguments)
        bot.wait_for_log(" room ")
        return bot

    def play_offline(self):
        """Leaves a high score and a replay in Ada's profile."""
        (self.folder / "ada").mkdir()
        game = self.start("carom", "--profile", "ada", "--name", "Ada", "--autoplay", "--table",
                          "tables/sample.json", "--record", "ada/own.carom", "--input-log", "log",
                          SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        log = self.folder / "log"
        wait_for(lambda: log.exists() and "screen result" in log.read_text(), "the end", PATIENCE_S)
        game.stop()

    def finish_matches(self):
        for players in ({"Ada": "brisk", "Bob": "brisk"}, {"Ada": "sample"}):
            bots = [self.join(name, "--table", table) for name, table in players.items()]
            wait_for(lambda: "the result is saved" in bots[0].log, "a result", PATIENCE_S)
            for bot in bots:
                bot.stop()

    def moderate(self):
        self.join("Cy", "--say", "<b>Привет</b>")
        wait_for(lambda: self.rows("chat"), "the line")
        self.admin("mute", "Cy")
        self.admin("allow", "Ada", "--reason", "a regular")
        self.admin("open", "FINAL", "--mode", "duel", "--score-limit", 3, "--players", "Ada,Bob")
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
        self.moderate()
        facts.update(invite=self.server.invite, query=self.exchange_query(),
                     results=json.loads(self.server.get("/results")[1]))
        facts.update({verb: self.rows(verb) for verb in LISTS})
        facts.update({path: json.loads(self.server.get(path)[1]) for path in BOARDS})
        facts.update(players=self.stop_in_a_match(), replays=self.describe_replays())

        sample = SAMPLES / ("release-" + version.rpartition(".")[0])
        sample.mkdir()
        for name in STORED:
            shutil.move(self.folder / name, sample)
        copy_libraries(sample)
        (sample / "facts.json").write_text(json.dumps(facts, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    unittest.main()
