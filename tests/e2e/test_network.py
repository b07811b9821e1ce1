"""What the simulated network cannot show: ENet itself, and real processes, under faults."""
import json
import random
import signal

from harness import SAMPLE_TABLE, Case, read_hashes, wait_for
from tunnel import Tunnel

# Of ENet's commands by number, and where those with a payload have its length.
COMMAND_BYTES = {1: 8, 2: 48, 3: 44, 4: 8, 5: 4, 6: 6, 9: 8, 10: 12, 11: 16}
LENGTH_AT = {6: 4, 9: 6}
UNSEQUENCED = 9
SHORT_DATAGRAM = 0x40


def tick_counters(datagrams):
    """Of each tick packet in them. The counter is the one part that is not sealed."""
    for datagram in datagrams:
        if datagram[:2] == b"\xff\xff":
            continue
        if datagram[0] & SHORT_DATAGRAM:
            yield int.from_bytes(datagram[2:4], "little")
            continue
        at = 4 if datagram[0] & 0x80 else 2
        while at < len(datagram):
            command, start = datagram[at] & 15, at
            at += COMMAND_BYTES[command]
            if command == UNSEQUENCED:
                yield int.from_bytes(datagram[at:at + 2], "little")
            if command in LENGTH_AT:
                at += int.from_bytes(datagram[start + LENGTH_AT[command]:][:2], "big")


class Network(Case):
    def setUp(self):
        super().setUp()
        self.hashes = self.folder / "hashes"

    def play_for(self, ticks):
        until = len(read_hashes(self.hashes)) + ticks
        wait_for(lambda: len(read_hashes(self.hashes)) >= until, f"{ticks} more ticks")

    def test_a_round_trip_that_steps_up_and_back_loses_no_packet(self):
        tunnel = Tunnel(self, self.serve())
        bot = self.bot(tunnel.address, "--hash-log", self.hashes)
        for tunnel.rtt_ms, ticks in ((20, 330), (200, 210), (20, 90)):
            self.play_for(ticks)
        result = bot.stop().json()
        for datagrams in (tunnel.up, tunnel.down):
            counters = sorted(tick_counters(datagrams))
            self.assertGreater(len(counters), 300)
            self.assertEqual(counters, list(range(len(counters))))
        self.assertEqual(result["desyncs"], 0)
        self.assertGreater(result["hashes_checked"], 300)

    def test_a_late_join_passes_a_tunnel_that_drops_large_datagrams(self):
        table, chance = json.loads(SAMPLE_TABLE.read_text()), random.Random(1)
        table["elements"] += [{"kind": "peg", "radius": 1,
                               "at": [chance.uniform(-900, -100), chance.uniform(0, 900)]}
                              for _ in range(1500)]
        (self.folder / "tables").mkdir()
        self.write("tables/sample.json", json.dumps(table).encode())
        server = self.serve("--tables", self.folder / "tables")
        self.bot(server.invite, "--table", "sample", "--hash-log", self.hashes)
        self.play_for(120)
        tunnel = Tunnel(self, server)
        tunnel.mtu = 1200 - 28
        late_hashes = self.folder / "late"
        late = self.bot(tunnel.address, "--spectate", "--hash-log", late_hashes)
        wait_for(lambda: len(read_hashes(late_hashes)) > 60, "a second of the match")
        self.assertEqual(late.stop().json()["desyncs"], 0)
        self.assertGreater(sum(len(datagram) > 1000 for datagram in tunnel.down), 6)
        self.assertLessEqual(max(map(len, tunnel.down)), tunnel.mtu)
        # Only now and then do messages meet in a datagram, so the limit itself is checked too.
        verification = next(datagram for datagram in tunnel.down if datagram[4] & 15 == 3)
        self.assertLessEqual(int.from_bytes(verification[12:16], "big"), tunnel.mtu)

    def test_a_player_gets_the_seat_back_after_an_outage_and_on_a_new_port(self):
        server = self.serve()
        self.bot(server.invite).wait_for_log("playing")
        tunnel = Tunnel(self, server)
        tunnel.rtt_ms = 100
        bot = self.bot(tunnel.address, "--hash-log", self.hashes)
        self.play_for(30)
        tunnel.is_cut = True
        server.wait_for_log("its place is held")
        tunnel.is_cut = False
        bot.wait_for_log("back in room")
        tunnel.change_port()
        wait_for(lambda: bot.log.count("back in room") == 2, "the second resume")
        self.play_for(30)
        status = self.start("carom-server", "status", server.address, "--json").finish().json()
        result = bot.stop().json()
        self.assertEqual((result["seat"], result["resumes"], result["desyncs"]), (1, 2, 0))
        self.assertEqual((status["players"], status["rooms"]), (2, 1))

    def test_a_killed_client_comes_back_to_its_seat(self):
        server = self.serve()
        self.bot(server.invite, "--room", "pals").wait_for_log("opened the private room PALS")
        second = self.bot(server.invite, "--room", "Pals")
        second.wait_for_log("playing")
        second.kill()
        again = self.bot(server.address + "/pals")
        again.wait_for_log("playing pong in room PALS again")
        result = again.stop().json()
        self.assertEqual((result["seat"], result["resumes"]), (1, 1))

    def test_a_stopped_server_throws_nobody_out(self):
        server = self.serve()
        bot = self.bot(server.invite, "--hash-log", self.hashes)
        self.play_for(30)
        server.process.send_signal(signal.SIGSTOP)
        bot.wait_for_log("lost touch")
        server.process.send_signal(signal.SIGCONT)
        server.wait_for_log("the server stalled")
        self.play_for(60)
        result = bot.stop().json()
        self.assertEqual((result["seat"], result["desyncs"]), (0, 0))
        self.assertNotIn("is back in", server.log)

    def test_leaving_while_the_server_is_gone_is_a_failure_that_says_so(self):
        server = self.serve()
        bot = self.bot(server.invite)
        bot.wait_for_log("playing")
        server.kill()
        bot.wait_for_log("lost touch")
        bot.process.terminate()
        self.assertIn("the connection was lost", bot.finish(1).json()["error"])
