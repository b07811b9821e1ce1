"""The server's side for browsers, with a small page and stand-ins for them."""
import base64
import gzip
import hashlib
import http.client
import json
import os
import random
import re
import shutil
import socket
import ssl
import struct

from harness import PATIENCE_S, SAMPLES, Case, wait_for

VERSION = "0123abcd"
UPGRADE = (b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
           b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n")


class Web(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "page").mkdir()
        self.write("page/version", VERSION.encode() + b"\r\n")
        self.write("page/index.html", b"<h1>Carom</h1>")
        self.write(f"page/game-{VERSION}.wasm", bytes(8 << 20))
        self.write(f"page/game-{VERSION}.wasm.gz", gzip.compress(bytes(8 << 20)))
        self.write("secret.html", b"secret")

    def serve(self, *arguments):
        """Tries again if the TCP port of the number that UDP was given is taken."""
        while True:
            server = super().serve("--web", "on", "--web-dir", "page", "--http", "127.0.0.1:0",
                                   *arguments)
            if "cannot open TCP" not in server.log or "--port" in arguments:
                return server
            server.stop()

    def standin(self, kind, server, *arguments):
        return self.start("carom-web-bot", server.address, "--json", "--name", kind, *arguments,
                          STANDIN=kind)

    def ask(self, server, path, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_S)
        self.addCleanup(connection.close)
        connection.request(method, path, headers={
            name.replace("_", "-"): value for name, value in headers.items()})
        reply = connection.getresponse()
        return reply, reply.read()

    def connect(self, server, first=b""):
        stream = socket.create_connection(("127.0.0.1", server.port), PATIENCE_S)
        self.addCleanup(stream.close)
        stream.sendall(first)
        return stream

    def metric(self, server, name):
        return float(re.search(rf"^carom_{name} (\S+)", server.get("/metrics")[1].decode(),
                               re.MULTILINE)[1])

    def wait_for_drop(self, server, reason, count=1):
        wait_for(lambda: self.metric(server, f'web_dropped_total{{reason="{reason}"}}') >= count,
                 reason, 2 * PATIENCE_S)

    def players(self):
        return self.start("carom-server", "admin", "players", "--json").finish().json()

    def test_all_three_transports_share_a_room_a_repair_and_a_restart(self):
        server = self.serve()
        room = ("--room", "TEST", "--mode", "arena")
        bots = [self.bot(server.link, "--name", "enet", *room)]
        for kind in ("webrtc", "websocket"):
            wait_for(lambda: len(self.players()) == len(bots), "the one before")
            # Late enough that the start of the match does not replace the corrupted world.
            bots.append(self.standin(kind, server, "--corrupt-after", 6, *room))
        wait_for(lambda: self.metric(server, "repairs_total") == 2, "the repairs")
        self.assertEqual([(each["name"], each["transport"]) for each in self.players()],
                         [(kind, kind) for kind in ("enet", "webrtc", "websocket")])
        self.assertEqual(self.metric(server, 'connections{transport="webrtc"}'), 1)
        certificate = json.loads(self.ask(server, "/server.json")[1])["certificate"]
        wait_for(lambda: all("repaired" in bot.log for bot in bots[1:]), "them to be repaired")

        server.stop()
        server = self.serve("--port", server.port)
        self.assertEqual(json.loads(self.ask(server, "/server.json")[1])["certificate"],
                         certificate)
        for bot in bots:
            bot.wait_for_log("back in room TEST")
        for seat, bot in enumerate(bots):
            report = bot.stop().json()
            self.assertEqual((report["transport"], report["seat"], report["repairs"]),
                             (report["name"], seat, min(seat, 1)))
        wait_for(lambda: server.log.count("goodbye") == 3, "their goodbyes")
        server.stop()

    def test_files_are_compressed_and_cached_by_version_and_no_path_leaves_the_page(self):
        server = self.serve()
        self.assertEqual(server.link, f"http://{server.address}/#/{server.invite.split('#')[1]}")
        reply, body = self.ask(server, "/?name=%3Cb%3E")
        self.assertEqual((body, reply.headers["Cache-Control"]), (b"<h1>Carom</h1>", "no-cache"))
        reply, body = self.ask(server, f"/game-{VERSION}.wasm", Accept_Encoding="br, gzip")
        self.assertEqual((reply.headers["Content-Type"], gzip.decompress(body)),
                         ("application/wasm", bytes(8 << 20)))
        self.assertIn("immutable", reply.headers["Cache-Control"])
        reply, body = self.ask(server, f"/game-{VERSION}.wasm", "HEAD")
        self.assertEqual((reply.headers["Content-Length"], body), (str(8 << 20), b""))
        for path in ("/../secret.html", "/%2e%2e/secret.html", "/..%2fsecret.html", "/version",
                     f"//x/{self.folder}/secret.html", "/metrics", "/index.html%00", "/./"):
            self.assertEqual(self.ask(server, path)[0].status, 404, path)
        self.assertGreaterEqual(self.ask(server, "/", "POST")[0].status, 400)
        server.stop()

    def test_browsers_are_told_the_address_in_their_link_or_else_the_public_one(self):
        server = self.serve("--public-address", "203.0.113.9:4000")
        public = {"host": "203.0.113.9", "port": 4000}
        for host, candidates in (('a"b.example', [public]), (
                "play.example:4001", [public, {**public, "port": 4001}]), ("[2001:db8::1]:80", [
                {"host": "2001:db8::1", "port": 80}, {"host": "2001:db8::1", "port": server.port},
                public])):
            description = json.loads(self.ask(server, "/server.json", Host=host)[1])
            self.assertEqual((description["version"], description["candidates"]),
                             (VERSION, candidates))

    def test_junk_and_slow_clients_are_counted_and_ended_while_a_match_goes_on(self):
        server = self.serve("--max-per-address", 4)
        player = self.standin("webrtc", server)
        player.wait_for_log("playing pong")
        slow_reader = self.connect(server, f"GET /game-{VERSION}.wasm HTTP/1.1\r\n\r\n".encode())
        dripping = self.connect(server, b"GET / HT")
        idle = self.connect(server, UPGRADE)
        self.assertIn(b"s3pPLMBiTxaQ9kYGzzhZRbK+xOo=", idle.recv(4096))

        noise = random.Random(1)
        with socket.socket(type=socket.SOCK_DGRAM) as udp:
            for start in (b"\0\1\0\x50\x21\x12\xa4\x42", b"\x16\xfe\xfd", b"\x17\xfe\xfd") * 100:
                udp.sendto(start + noise.randbytes(noise.randrange(20, 1400)),
                           ("127.0.0.1", server.port))
            self.wait_for_drop(server, "bad_stun", 50)
            self.wait_for_drop(server, "bad_dtls", 100)
            self.assertRaises(BlockingIOError, udp.recv, 2048, socket.MSG_DONTWAIT)
        self.connect(server, noise.randbytes(500) + b"\r\n\r\n")
        self.wait_for_drop(server, "bad_http")
        for frames, reason, count in ((b"\x82\x01x", "bad_websocket", 1),  # with no mask
                                      (b"\x82\xff" + struct.pack(">Q", 1 << 40) + bytes(9),
                                       "bad_websocket", 2),
                                      (b"\x82\x81\0\0\0\0\x63", "bad_frame", 1),
                                      (b"\x82\x81\0\0\0\0\0" * 3000, "over_rate", 1)):
            stream = self.connect(server, UPGRADE)
            stream.recv(4096)
            stream.sendall(frames)
            self.wait_for_drop(server, reason, count)
        for stream in [self.connect(server) for _ in range(60)]:
            self.wait_for_drop(server, "over_limit")
            stream.close()

        self.wait_for_drop(server, "abandoned", 2)
        self.wait_for_drop(server, "slow_reader")
        self.assertEqual((dripping.recv(1), idle.recv(1)), (b"", b""))
        wait_for(lambda: self.metric(server, "web_connections") == 0, "every connection to end")
        slow_reader.close()
        report = player.stop().json()
        self.assertEqual((report["desyncs"], report["error"]), (0, None))
        server.stop()

    def test_without_the_page_or_its_port_native_players_still_play(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            server = self.serve("--port", taken.getsockname()[1])
        self.assertIn("browsers cannot join: cannot open TCP", server.log)
        self.bot(server.invite, "--seconds", 0.5).finish()
        self.assertEqual(server.stop().out, server.invite + "\n")
        os.remove(self.folder / "page/version")
        self.assertIn("browsers cannot join: cannot read page/version", self.serve().log)

    def test_the_sample_certificate_opens_and_a_damaged_one_is_named_and_kept(self):
        (self.folder / "data").mkdir()
        path = shutil.copy(SAMPLES / "certificate-1.pem", self.folder / "data/webrtc.pem")
        text = path.read_text()
        der = base64.b64decode(text.split(ssl.PEM_HEADER)[1].split(ssl.PEM_FOOTER)[0])
        for saved in (text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig")):
            path.write_bytes(saved)
            server = self.serve("--data-dir", "data")
            self.assertEqual(json.loads(self.ask(server, "/server.json")[1])["certificate"],
                             hashlib.sha256(der).digest().hex(":").upper())
            server.stop()
        path.write_text(text[:300])
        self.assertIn("webrtc.pem is damaged", self.serve("--data-dir", "data").log)
        self.assertEqual(path.read_text(), text[:300])
