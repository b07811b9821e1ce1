"""Matches between real processes, over ENet."""
import select
import signal
import socket
import threading
import time

from harness import BAD_LINK, Case, read_hashes, wait_for


class Wiretap(threading.Thread):
    """Passes one client's datagrams to the server and back, and keeps a copy of each."""

    def __init__(self, server_port):
        super().__init__()
        self.server = ("127.0.0.1", server_port)
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.address = "127.0.0.1:%d" % self.socket.getsockname()[1]
        self.seen = []
        self.done = False
        self.deaf_until = 0  # the client hears nothing until then

    def run(self):
        client = None
        while not self.done:
            if select.select([self.socket], [], [], 0.05)[0]:
                datagram, sender = self.socket.recvfrom(65535)
                client = client if sender == self.server else sender
                self.seen.append(datagram)
                if sender != self.server:
                    self.socket.sendto(datagram, self.server)
                elif time.monotonic() >= self.deaf_until:
                    self.socket.sendto(datagram, client)

    def close(self):
        self.done = True
        self.join()
        self.socket.close()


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
        self.assertGreater(min(results[0]["rollbacks"], results[1]["rollbacks"]), 50)

        truth, repaired, watched = map(read_hashes, logs)
        self.assertEqual(watched, {t: truth[t] for t in range(min(watched), max(watched) + 1)})
        self.assertEqual(repaired[max(watched)], truth[max(watched)])
        (report,) = self.folder.glob(".local/share/carom/desyncs/*")
        self.assertRegex(report.read_text(), r"position\.x: [\d.]+ here, [\d.]+ on the server")

    def test_nothing_private_crosses_the_wire_in_the_clear(self):
        password = self.write("password", b"correct-horse\n")
        server = self.serve("--password-file", password)
        tap = Wiretap(server.port)
        tap.start()
        self.addCleanup(tap.close)
        bot = self.bot(tap.address, "--password-file", password, "--name", "Wilhelmina",
                       "--room", "SECRETROOM")
        wait_for(lambda: len(tap.seen) > 100, "some play")
        self.assertEqual(bot.stop().json()["room"], "SECRETROOM")
        for secret in (b"correct-horse", b"Wilhelmina", b"SECRETROOM"):
            self.assertNotIn(secret, b"".join(tap.seen))
        self.assertLessEqual(max(map(len, tap.seen)), 1200)

    def test_play_goes_on_after_an_outage_shorter_than_the_timeout(self):
        tap = Wiretap(self.serve().port)
        tap.start()
        self.addCleanup(tap.close)
        log = self.folder / "hashes"
        bot = self.bot(tap.address, "--link", "rtt=40", "--hash-log", log)
        wait_for(lambda: len(tap.seen) > 100, "some play")
        tap.deaf_until = time.monotonic() + 3.6
        wait_for(lambda: max(read_hashes(log), default=0) > 480, "play after the outage")
        self.assertEqual(bot.stop().json()["desyncs"], 0)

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
        server = self.serve("--name", 'Caf\u00e9 "%s"')
        bots = self.bot(server.invite, "--count", 12)
        wait_for(lambda: bots.log.count("playing pong") == 12, "all to join")
        status = self.start("carom-server", "status", server.invite, "--json").finish().json()
        self.assertEqual((status["name"], status["players"], status["rooms"]),
                         ('Caf\u00e9 "%s"', 12, 6))
        server.stop()
        errors = [result["error"] for result in bots.finish(1).json_lines()]
        self.assertEqual(errors, ["the server is shutting down"] * 12)

    def test_a_killed_client_comes_back_to_its_seat(self):
        server = self.serve()
        self.bot(server.invite, "--room", "pals").wait_for_log("opened the private room PALS")
        second = self.bot(server.invite, "--room", "Pals")
        second.wait_for_log("playing")
        second.kill()
        again = self.bot(server.address + "/pals")
        again.wait_for_log("playing")
        self.assertEqual(again.stop().json()["seat"], 1)
