"""check, reload and backup. CAROM_FULL=1 runs the last two under the load of 100 players."""
import json
import os
import shutil
import signal
import sqlite3
import time

from harness import BIN, SAMPLE_TABLE, Case, metrics_of, wait_for

IS_FULL = os.environ.get("CAROM_FULL") == "1"
PLAYERS, RELOADS, DATABASE_MIB = (100, 20, 50) if IS_FULL else (4, 5, 2)
TABLE = json.loads(SAMPLE_TABLE.read_text())


class Operating(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "tables").mkdir()
        self.write_table("first")
        self.write("password", b"one\n")
        self.configure("name = Old")

    def write_table(self, name):
        self.write(f"tables/{name}.json", json.dumps({**TABLE, "name": name}).encode())

    def configure(self, *lines):
        self.write("carom.ini", "\n".join(
            ("tables = tables", "password-file = password", *lines)).encode())

    def open(self, *arguments):
        self.server = self.serve("--data-dir", self.data, "--config", "carom.ini", "--http",
                                 "127.0.0.1:0", "--max-per-address", 200, *arguments)

    def crowd(self):
        bots = self.bot(self.server.address, "--count", PLAYERS, "--password-file", "password")
        wait_for(lambda: metrics_of(self.server)["players"] == PLAYERS and all(
            room["phase"] == "play" for room in self.rows("rooms")), "the matches", 40)
        return bots

    def assert_undisturbed(self, bots, before):
        after = metrics_of(self.server)
        print({name: after[name] - before[name] for name in (
            "ticks_total", "late_ticks_total", "resumes_total", "late_inputs_total")})
        self.assertEqual([(bot["resumes"], bot["desyncs"], bot["error"])
                          for bot in bots.stop().json_lines()], [(0, 0, None)] * PLAYERS)

    def name(self):
        return self.start("carom-server", "status", self.server.address,
                          "--json").finish().json()["name"]

    def test_check_names_what_is_wrong_and_starts_nothing(self):
        def check(status, *arguments):
            return self.start("carom-server", "check", "--config", "carom.ini", "--data-dir",
                              self.data, *arguments).finish(status)
        self.assertIn("1 added", check(0).out)
        for arguments, complaint in (
                (("--keep-chat", 7), "such as 90m"), (("--moderators", "Ada"), '"Ada" is no key'),
                (("--results-url", "ftp://x/"), "such as https://"),
                (("--chat", "no!"), "on or off"), (("--motd", "x" * 161), "limit of 160")):
            self.assertIn(complaint, check(2, *arguments).log)
        self.assertIn("needs a data folder", check(1, "--data-dir", "none", "--allow-list").log)
        self.write("tables/bad.json", b"{")
        self.assertIn("tables/bad.json", check(1).log)
        self.assertFalse(self.data.exists())

    def test_sighup_applies_what_it_can_and_names_what_needs_a_restart(self):
        self.open()
        ada = self.playing("Ada", "--table", "first", "--room", "pals", "--password-file",
                           "password")
        self.configure("name = New", "motd = Final at 8", "max-players = 5", "replay-days = 1")
        self.write("old-password", b"one")
        self.write("password", b"two")
        (self.folder / "tables/first.json").unlink()
        self.write_table("second")
        self.server.process.send_signal(signal.SIGHUP)
        self.server.wait_for_log("only a restart changes max-players, replay-days")
        self.assertIn("settings changed: name, motd, password;", self.server.log)
        ada.wait_for_log("the server says: Final at 8")
        self.assertEqual(self.name(), "New")
        self.assertIn("wrong password",
                      self.player("Ben", "--password-file", "old-password").finish(1).log)
        self.assertIn("no such mode or table", self.player(
            "Ben", "--table", "first", "--password-file", "password").finish(1).log)
        self.playing("Ben", "--table", "second", "--password-file", "password")
        self.assertEqual(sorted(room["table"] for room in self.rows("rooms")), ["first", "second"])
        self.assertEqual([ada.stop().json()[field] for field in ("resumes", "error")], [0, None])

    def test_reloads_drop_nobody_and_one_with_a_bad_file_changes_nothing(self):
        self.open()
        bots = self.crowd()
        before, name = metrics_of(self.server), "Old"
        faults = {1: ("tables/zz.json", b'{"format": 1}', "tables/zz.json"),
                  2: ("password", b"", "password"),
                  3: ("carom.ini", b"name = Bad\nmax-rooms = many", "carom.ini, line 2")}
        for number in range(RELOADS):
            self.configure(f"name = Name {number}", f"motd = Message {number}")
            self.write("password", f"password {number}".encode())
            self.write_table(f"table{number}")
            (self.folder / "tables/zz.json").unlink(missing_ok=True)
            if number % 5 in faults:
                path, content, complaint = faults[number % 5]
                self.write(path, content)
                self.assertRegex(self.admin("reload", status=1).log, "nothing is .*" + complaint)
                self.admin("reload", "--config", "carom.ini", status=1)
            else:
                self.assertIn(f"built-in ones: {number + 2}", self.admin("reload").out)
                name = f"Name {number}"
            self.assertEqual(self.name(), name)
            ticks = metrics_of(self.server)["ticks_total"]
            wait_for(lambda: metrics_of(self.server)["ticks_total"] > ticks + 30, "more play")
        self.assert_undisturbed(bots, before)

    def test_a_slip_in_the_config_file_leaves_a_running_server_healthy_and_within_reach(self):
        self.open()
        self.write("carom.ini", f"nmae = New\nport = 99999\nhttp = :::\nno equals sign\n"
                                f"bind = 127.0.0.1\ndata-dir = {self.data}\n".encode())
        for command, output in ((["health", "--port", self.server.port], "healthy\n"),
                                (["admin", "rooms", "--json"], "[]\n")):
            done = self.start("carom-server", *command, "--config", "carom.ini").finish()
            self.assertEqual((done.out, done.log.count("that line is passed over")), (output, 4))
        self.admin("backup", "copy", "--config", "carom.ini", status=2)

    def fill_database(self):
        self.open()
        self.server.stop()
        with sqlite3.connect(self.data / "carom.db") as database:
            ids = [f"{number:016x}-1" for number in range(DATABASE_MIB * 4400)]
            database.executemany(
                "INSERT INTO results (match_id, finished_at, mode, table_name, ticks, winner)"
                " VALUES (?, 1, 'pong', 'classic', 600, 0)", zip(ids))
            for seat in (0, 1):
                database.executemany(
                    "INSERT INTO result_seats (match_id, seat, name, player, score)"
                    f" VALUES (?, {seat}, 'Someone', '{'ab'[seat] * 24}', 3)", zip(ids))
        database.close()
        self.assertGreater((self.data / "carom.db").stat().st_size, DATABASE_MIB << 20)

    def test_a_server_starts_from_a_backup_that_was_made_under_load(self):
        self.fill_database()
        self.open("--score-limit", 1)
        self.admin("ban", "10.0.0.0/8", "--reason", "a test")
        self.admin("open", "final", "--mode", "duel")
        bots = self.crowd()
        rivals = [self.playing(name, "--password-file", "password", "--room", "final", "--still", 0)
                  for name in ("Ada", "Ben")]
        wait_for(lambda: rivals[0].stop() if len(list(self.data.glob("replays/*duel*"))) else None,
                 "their match", 30)
        wait_for(lambda: self.rows("results", "--room", "final"), "the forfeit")
        before, started = metrics_of(self.server), time.monotonic()
        known = self.rows("results", "--limit", 500)
        print(self.admin("backup", "copy").out.strip(), f"in {time.monotonic() - started:.2f} s")
        self.assert_undisturbed(bots, before)
        ratings, bans = self.server.get("/leaderboard?mode=duel")[1], self.rows("bans")
        key = self.server.invite.partition("#")[2]

        self.data = self.folder / "copy"
        self.open()
        self.assertEqual(self.rows("rooms"), [], "or their matches' ids would be used twice")
        self.assertTrue(self.server.invite.endswith("#" + key) and b"Ben" in ratings)
        self.assertEqual((self.server.get("/leaderboard?mode=duel")[1], self.rows("bans")),
                         (ratings, bans))
        results = self.rows("results", "--limit", 1000)
        self.assertEqual(results[results.index(known[0]):][:500], known)
        self.start("carom-server", "ratings", "--data-dir", self.data).finish()
        (forfeit,) = self.rows("results", "--room", "final")
        self.start("carom-server", "replay", "verify",
                   self.data / "replays" / forfeit["replay"]).finish()

    def test_a_failed_backup_leaves_nothing_and_one_that_was_cut_short_is_refused(self):
        self.assertIn("carom.db: No such file", self.admin("backup", "copy", status=1).log)
        self.fill_database()
        self.assertIn("new or empty", self.admin("backup", "tables", status=1).log)
        self.assertTrue((self.folder / "tables/first.json").exists())
        small_disk = self.start("sh", "-c", 'ulimit -f 1000; exec "$@"', "sh", BIN / "carom-server",
                                "admin", "backup", "copy", "--data-dir", self.data)
        self.assertRegex(small_disk.finish(1).log, "no backup is made: .*copy/carom.db")
        self.assertFalse((self.folder / "copy").exists())

        self.admin("backup", "copy")
        self.assertEqual([path.stat().st_mode & 0o77 for path in self.folder.glob("copy/*")],
                         [0] * 3)
        shutil.copy(self.folder / "password", self.folder / "copy/unfinished-backup")
        self.assertIn("cut short", self.start("carom-server", "--bind", "127.0.0.1", "--port", 0,
                                              "--data-dir", "copy").finish(1).log)
