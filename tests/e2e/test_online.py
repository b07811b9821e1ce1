"""Matches between real processes, over ENet."""
import signal
import socket

from harness import BAD_LINK, Case, read_hashes, wait_for
from tunnel import Tunnel


class Online(Case):
    def test_a_match_with_a_late_joiner_and_a_desync(self):
        server = self.serve()
        logs = [self.folder / name for name in ("clean", "corrupted", "late")]
        clean = self.bot(server.invite, "--link", BAD_LINK, "--seed", 1, "--hash-log", logs[0])
        corrupted = self.bot(server.invite, "--link", BAD_LINK, "--seed", 2, "--hash-log", logs[1],
                             "--corrupt-after", 6)
        wait_for(lambda: max(read_hashes(logs[0]), default=0) > 300, "a rally")
        late = self.bot(server.invite, "--link", BAD_LINK, "--spectate", "--hash-log", logs[2])
        corrupted.wait_for_log("repaired")
        wait_for(lambda: max(read_hashes(logs[2]), default=0) > 600, "ten seconds of the match")
        results = [bot.stop().json() for bot in (late, corrupted, clean)][::-1]

        self.assertEqual([r["role"] for r in results], ["player", "player", "spectator"])
        self.assertEqual([(r["desyncs"], r["repairs"]) for r in results], [(0, 0), (1, 1), (0, 0)])
        self.assertGreater(results[0]["touches"] + results[1]["touches"], 0)
        self.assertEqual([r["withdrawn_scores"] + r["resumes"] for r in results], [0, 0, 0])
        self.assertGreater(results[0]["rival_plays"] + results[1]["rival_plays"], 0)
        self.assertGreater(min(results[0]["rollbacks"], results[1]["rollbacks"]), 50)

        truth, repaired, watched = map(read_hashes, logs)
        self.assertEqual(watched, {t: truth[t] for t in range(min(watched), max(watched) + 1)})
        self.assertEqual(repaired[max(watched)], truth[max(watched)])
        (report,) = self.folder.glob(".local/share/carom/desyncs/*")
        self.assertRegex(report.read_text(), r"position\.x: [\d.]+ here, [\d.]+ on the server")

    def test_nothing_private_crosses_the_wire_in_the_clear(self):
        password = self.write("password", b"correct-horse\n")
        server = self.serve("--password-file", password)
        tap = Tunnel(self, server)
        bot = self.bot(tap.address, "--password-file", password, "--name", "Wilhelmina",
                       "--room", "SECRETROOM")
        wait_for(lambda: len(tap.down) > 50, "some play")
        self.assertEqual(bot.stop().json()["room"], "SECRETROOM")
        for secret in (b"correct-horse", b"Wilhelmina", b"SECRETROOM"):
            self.assertNotIn(secret, b"".join(tap.up + tap.down))
        self.assertLessEqual(max(map(len, tap.up + tap.down)), 1200)

    def test_empty_datagrams_do_not_hold_up_real_ones(self):
        server = self.serve()
        server.process.send_signal(signal.SIGSTOP)
        with socket.socket(type=socket.SOCK_DGRAM) as stranger:
            for _ in range(200):
                stranger.sendto(b"", ("127.0.0.1", server.port))
        server.process.send_signal(signal.SIGCONT)
        self.start("carom-server", "status", server.address).finish()
        self.assertRegex(server.stop().log, r"junk=\d{3} ")

    def test_junk_is_counted_and_harms_nobody(self):
        server = self.serve()
        bots = self.bot(server.invite, "--count", 2, "--seconds", 2)
        server.wait_for_log("Autopilot 2")
        connect = b"\x8f\xff\0\0\x82\xff\0\1" + bytes(44)
        with socket.socket(type=socket.SOCK_DGRAM) as stranger:
            for datagram in [b"\0", b"\0\0junk", b"\xff\xffCAROM?", connect] * 10:
                stranger.sendto(datagram, ("127.0.0.1", server.port))
        for result in bots.finish().json_lines():
            self.assertEqual(result["desyncs"], 0)
            self.assertGreater(result["hashes_checked"], 30)
        self.assertIn("junk=30 bad_cookies=10", server.stop().log)

    def test_many_rooms_share_a_server_and_are_told_when_it_stops(self):
        server = self.serve("--name", 'Caf\u00e9 "%s"', "--data-dir", "none")
        bots = self.bot(server.invite, "--count", 12)
        wait_for(lambda: bots.log.count("playing pong") == 12, "all to join")
        status = self.start("carom-server", "status", server.invite, "--json").finish().json()
        self.assertEqual((status["name"], status["players"], status["rooms"]),
                         ('Caf\u00e9 "%s"', 12, 6))
        server.stop()
        errors = [result["error"] for result in bots.finish(1).json_lines()]
        self.assertEqual(errors, ["the server is shutting down"] * 12)
