"""Replays, results and restarts, with real processes and a real disk."""
import contextlib
import os
import random
import resource
import sqlite3

from harness import BAD_LINK, SAMPLES, Case, read_hashes, wait_for

KILLS = int(os.environ.get("CAROM_KILLS", 3))
FIRST_PLAY_TICK = 180


class Storage(Case):
    def setUp(self):
        super().setUp()
        self.hashes = self.folder / "hashes"

    def serve_data(self, *arguments):
        return self.serve("--data-dir", self.data, *arguments)

    def last_tick(self):
        lines = self.hashes.read_text().split("\n")[:-1] if self.hashes.exists() else []
        return int(lines[-1].split()[0]) if lines else 0

    def play_until(self, tick):
        wait_for(lambda: self.last_tick() >= tick, f"tick {tick}")

    def replays(self):
        return sorted(self.data.glob("replays/*.carom"))

    def replay(self, verb, path, status=0):
        return self.start("carom-server", "replay", verb, path, "--json").finish(status)

    def query(self, sql):
        with contextlib.closing(sqlite3.connect(f"file:{self.data}/carom.db?mode=ro",
                                                uri=True)) as database:
            return database.execute(sql).fetchall()

    def test_a_match_goes_on_from_the_same_tick_after_a_restart(self):
        server = self.serve_data()
        own = self.folder / "own.carom"
        bots = [self.bot(server.invite, "--link", BAD_LINK, "--name", "Ada", "--record", own,
                         "--hash-log", self.hashes), self.bot(server.invite, "--link", BAD_LINK)]
        # The second join, whenever it gets through, starts the countdown again 30 ticks later.
        for bot in bots:
            bot.wait_for_log("playing")
        self.play_until(self.last_tick() + 30 + FIRST_PLAY_TICK + 120)
        self.assertNotIn("is over", server.stop().log)
        for bot in bots:
            bot.wait_for_log("the server is shutting down; waiting")
        server = self.serve_data("--port", server.port)
        tick = int(server.log.split("restored at tick ")[1].split()[0])
        # The first who is back wakes the room, and the other may miss any amount of it.
        for bot in bots:
            bot.wait_for_log("back in room")
        self.play_until(self.last_tick() + 1)
        self.play_until(self.last_tick() + 150)
        results = [bot.stop().json() for bot in bots]
        server.stop()
        self.assertEqual([(r["resumes"], r["desyncs"]) for r in results], [(1, 0), (1, 0)])
        self.assertEqual(sorted(r["seat"] for r in results), [0, 1])

        before, after = (self.replay("verify", path).json() for path in self.replays())
        self.assertEqual(before["first_tick"] + before["ticks"], tick)
        self.assertEqual((after["first_tick"], after["match_id"]), (tick, before["match_id"]))
        self.assertTrue(before["complete"] and "Ada" in before["players"])
        self.assertGreater(self.replay("verify", own).json()["ticks"], 200)

    def test_kills_lose_no_saved_result_no_replay_and_little_play(self):
        table = (SAMPLES.parents[1] / "shared/tables/classic.json").read_text()
        (self.folder / "tables").mkdir()
        self.write("tables/brisk.json", table.replace("classic", "brisk")
                   .replace('"ball_speed": 550', '"ball_speed": 1500').encode())
        arguments = ("--score-limit", 1, "--tables", self.folder / "tables")
        server = self.serve_data(*arguments)
        bots = self.bot(server.invite, "--count", 12, "--table", "brisk", "--still", 0)
        self.bot(server.invite, "--room", "TIMED", "--hash-log", self.hashes)
        chance, losses = random.Random(1), []
        bots.wait_for_log("the result is saved")
        for _ in range(KILLS):
            self.play_until(self.last_tick() + chance.randrange(300 if KILLS > 10 else 60))
            server.kill()
            self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])
            played = self.last_tick()
            server = self.serve_data("--port", server.port, *arguments)
            losses.append(played - int(server.log.split("TIMED restored at tick ")[1].split()[0]))
            server.wait_for_log("is back in room TIMED")
            self.play_until(played + 1)
        wait_for(lambda: server.log.count("is back in") >= 13, "everyone")
        results = bots.stop().json_lines()
        server.stop()

        stored = {match for (match,) in self.query("SELECT match_id FROM results")}
        for result in results:
            self.assertEqual(len(set(result["saved_results"])), len(result["saved_results"]))
            self.assertLessEqual(set(result["saved_results"]), stored)
            self.assertEqual(result["desyncs"], 0)
        ((played,),) = self.query("SELECT count(*) FROM results WHERE outcome = 'played'")
        self.assertEqual(self.query("SELECT count(*), sum(score) FROM result_seats"),
                         [(2 * len(stored), played)])
        verified = [self.replay("verify", path).json() for path in self.replays()]
        self.assertGreaterEqual(sum(replay["finished"] for replay in verified), played)
        self.assertLessEqual(max(losses), 120)
        print(f"{KILLS} kills: {len(stored)} results, {len(verified)} replays, "
              f"at most {max(losses)} ticks lost")

    def test_a_drain_lets_the_match_finish_and_refuses_newcomers(self):
        server = self.serve_data("--drain-seconds", 600)
        bot = self.bot(server.invite, "--hash-log", self.hashes)
        self.play_until(FIRST_PLAY_TICK + 10)
        server.process.terminate()
        server.wait_for_log("draining")
        self.assertIn("starts no new match", self.bot(server.invite).finish(1).json()["error"])
        self.play_until(self.last_tick() + 30)
        server.stop()
        bot.wait_for_log("the server is shutting down")
        self.assertEqual(self.query("SELECT count(*) FROM rooms"), [(1,)])

    def test_a_full_disk_stalls_no_match_and_fails_the_last_checkpoint(self):
        server = self.serve_data()
        bot = self.bot(server.invite, "--hash-log", self.hashes)
        server.wait_for_log("joined room")
        # The log is a file too, and must still fit.
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1800, 1800))
        server.wait_for_log("results and checkpoints are not being kept")
        server.wait_for_log("replays are not being kept")
        self.play_until(self.last_tick() + 30)
        server.process.terminate()
        self.assertRegex(server.finish(1).log, r"storage_errors=[1-9][^$]*last checkpoint failed")
        bot.wait_for_log("shutting down")
        ticks = sorted(read_hashes(self.hashes))
        self.assertEqual(ticks, list(range(ticks[0], ticks[-1] + 1)))
        self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])

    def test_two_servers_cannot_share_a_folder(self):
        self.serve_data()
        second = self.start("carom-server", "--bind", "127.0.0.1", "--port", 0, "--data-dir",
                            f"{self.data}/../data")
        self.assertIn("another server is using the data folder", second.finish(1).log)

    def test_a_damaged_database_stops_the_start(self):
        self.data.mkdir()
        database = self.write("data/carom.db", b"not a database, but precious" * 200)
        server = self.start("carom-server", "--bind", "127.0.0.1", "--port", 0, "--data-dir",
                            self.data)
        self.assertIn("carom.db is damaged", server.finish(1).log)
        self.assertEqual(database.read_bytes(), b"not a database, but precious" * 200)

    def add_results(self, count):
        self.serve_data().stop()
        with contextlib.closing(sqlite3.connect(self.data / "carom.db")) as database, database:
            database.execute(
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
                "INSERT INTO results SELECT printf('%016x-1', i), i, 'pong', 'classic', 1, 0,"
                "printf('%060d', i), 'played', NULL, 0 FROM n", (count,))

    def test_a_database_that_is_cut_short_is_refused_whatever_its_size(self):
        for results in (10, 200000):
            self.data = self.folder / str(results)
            self.add_results(results)
            cut = (self.data / "carom.db").read_bytes()[:-10]
            (self.data / "carom.db").write_bytes(cut)
            server = self.start("carom-server", "--bind", "127.0.0.1", "--port", 0, "--data-dir",
                                self.data)
            self.assertIn("carom.db is damaged", server.finish(1).log)
            self.assertTrue((self.data / "carom.db").read_bytes() == cut)

    def test_a_start_does_not_read_the_results_and_a_copy_by_sqlite_works_in_play(self):
        self.add_results(200000)
        server = self.serve_data()
        with open(f"/proc/{server.process.pid}/io") as counts:
            self.assertLess(int(counts.readline().split()[1]), 4 << 20)
        self.bot(server.invite, "--count", 8)
        self.bot(server.invite, "--hash-log", self.hashes)
        self.play_until(120)
        (self.folder / "backup").mkdir()
        self.query(f"VACUUM INTO '{self.folder}/backup/carom.db'")
        self.data = self.folder / "backup"
        self.assertEqual(self.query("SELECT count(*) FROM results"), [(200000,)])
        self.assertIn("restored", self.serve_data().log)

    def test_info_and_verify_say_what_is_wrong_with_a_file(self):
        sample = (SAMPLES / "replay-1.carom").read_bytes()
        whole = self.replay("info", SAMPLES / "replay-1.carom").json()
        self.assertEqual((whole["mode"], whole["players"], sum(whole["scores"]), whole["complete"]),
                         ("duel", ["Ada", "\u041b\u0435\u0432"], 3, True))
        self.assertIn("physics or rules differ",
                      self.replay("verify", SAMPLES / "replay-1.carom", 1).json()["error"])
        middle = len(sample) // 2
        cut = self.replay("info", self.write("cut", sample[:middle]))
        self.assertIn("cut short at 0:", cut.log)
        self.assertTrue(0 < cut.json()["ticks"] < whole["ticks"] and not cut.json()["complete"])
        damaged = self.replay("info", self.write("bad", sample[:middle] + sample[middle + 1:]))
        (chunk,) = damaged.json()["damaged_chunks"]
        self.assertIn(f"chunk {chunk}, at", damaged.log)
        for path, reason in ((self.write("empty", b""), "not a Carom replay"),
                             (SAMPLES / "table-1.json", "not a Carom replay"),
                             (self.folder, "Is a directory"), ("missing", "No such file")):
            self.assertIn(reason, self.replay("info", path, 1).log)

    def test_a_recording_replaces_no_file(self):
        precious = self.write("match.carom", b"precious")
        bot = self.bot(self.serve().invite, "--record", precious)
        self.assertIn("exists already", bot.finish(1).log)
        self.assertEqual(precious.read_bytes(), b"precious")

    def test_a_recording_of_no_play_says_that_it_is_not_written(self):
        bot = self.bot(self.serve().invite, "--record", "none.carom", "--seconds", 0.2).finish()
        self.assertIn("none.carom is not written", bot.log)
        self.assertFalse((self.folder / "none.carom").exists())
