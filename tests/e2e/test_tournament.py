"""Reserved rooms and posted results. The knockout is the script of docs/hosting.md."""
import hmac
import http.server
import json
import os
import pathlib
import re
import ssl
import threading

from harness import BIN, Case, free_port, metrics_of, wait_for

HOSTING = (pathlib.Path(__file__).resolve().parents[2] / "docs/hosting.md").read_text()


def code_block_with(text):
    (block,) = (block for block in re.findall(r"```\w+\n(.*?)```", HOSTING, re.S) if text in block)
    return block.encode()


class Receiver(http.server.ThreadingHTTPServer):
    """Answers each post with the next of `replies`, and then with `otherwise`."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            server = self.server
            body = self.rfile.read(int(self.headers["Content-Length"]))
            reply = server.replies.pop(0) if server.replies else server.otherwise
            server.posts.append((self.path, self.headers["X-Carom-Signature"], body, reply))
            if reply == "silence":
                self.rfile.read(1)
            else:
                self.wfile.write(reply)

    def __init__(self, case, tls=None):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.posts, self.replies, self.otherwise = [], [], OK
        self.socket = tls.wrap_socket(self.socket, server_side=True) if tls else self.socket
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()
        case.addCleanup(self.server_close)
        case.addCleanup(self.shutdown)

    def taken(self):
        return [json.loads(body)["room"] for _, _, body, reply in self.posts if reply == OK]


OK = b"HTTP/1.1 204 No Content\r\n\r\n"
BROKEN = b"HTTP/1.1 500 Oops\r\nContent-Length: 0\r\n\r\n"


class Tournament(Case):
    def open(self, *arguments, **variables):
        self.server = self.serve("--data-dir", self.data, "--http", "127.0.0.1:0", *arguments,
                                 **variables)

    def make_results(self, *rooms):
        """Matches that are abandoned, which is the quickest result."""
        replays = len(list(self.data.glob("replays/*.carom")))
        bots = [self.playing(room, "--room", room) for room in rooms]
        wait_for(lambda: len(list(self.data.glob("replays/*.carom"))) == replays + len(rooms),
                 "the matches to be under way", 30)
        for bot in bots:
            bot.stop()
        wait_for(lambda: self.rows("results", "--room", rooms[-1]), "the results")

    def test_the_knockout_of_the_docs_finds_its_winner(self):
        port = free_port()
        self.open("--results-url", f"http://127.0.0.1:{port}/")
        skills = {"Ada": (), "Ben": ("--still", 0), "Cy": ("--still", 0), "Dot": ("--still", 1)}
        for name in skills:
            self.playing(name, "--room", "hall").stop()
        keys = {row["key"]: row["name"] for row in self.rows("recent")}
        self.start("python3", self.write("receive.py", code_block_with("# receive.py")), port,
                   CAROM_RESULTS_SECRET=self.admin("secret").out.strip())
        script = self.start("sh", self.write("knockout.sh", code_block_with("# knockout.sh")),
                            *skills, LIMIT="2", CAROM_DATA_DIR=str(self.data),
                            PATH=f"{BIN}:{os.environ['PATH']}")
        bots, joined = {}, set()

        def send_players_to_their_rooms():
            for room in self.rows("reservations"):
                if room["code"] not in joined:
                    joined.add(room["code"])
                    wait_for(lambda: room["invite"] in script.out, "the invite")
                    for name in (keys[key] for key in room["players"]):
                        if name in bots:
                            bots[name].stop()
                        bots[name] = self.playing(name, *skills[name], address=room["invite"])
            return script.process.poll() is not None
        wait_for(send_players_to_their_rooms, "the knockout", 150)

        champion = script.finish().out.split()[-1]
        posted = [json.loads(line) for line in (self.folder / "results.jsonl").open()]
        final = next(result for result in posted if result["room"].endswith("F"))
        self.assertEqual((len(joined), final["seats"][final["winner"]]["key"]), (3, champion))
        self.assertEqual(final["seats"][final["winner"]]["score"], 2)
        self.assertEqual(posted, self.rows("results")[::-1][:len(posted)])
        self.assertIn(keys[champion].encode(), self.server.get("/leaderboard")[1])
        self.assertNotIn(final["room"].encode(), self.server.get("/results")[1])
        self.assertNotIn(champion.encode(), self.server.get("/results")[1])

    def test_an_invite_works_before_anyone_has_come_and_after_a_crash_until_it_ends(self):
        self.open()
        self.playing("Ada").stop()
        invite = self.admin("open", "final", "--table", "ridge", "--players", "ada").out.strip()
        self.admin("open", "brief", "--mode", "pong", "--for", 1)
        self.server.kill()
        self.open("--port", self.server.port)
        fan = self.playing("Fan", address=invite)
        self.assertEqual([fan.stop().json()[field] for field in ("room", "mode", "role")],
                         ["FINAL", "duel", "spectator"])
        wait_for(lambda: len(self.rows("reservations")) == 1, "the brief one to end")
        ada = self.playing("Ada", address=invite)
        for request, status, complaint in (
                (("final", "--mode", "pong"), 1, "in use"), (("x", "--mode", "pong"), 1, "4 to 12"),
                (("cups",), 2, "needs a --mode"), (("cups", "--mode", "golf"), 1, "no such mode"),
                (("cups", "--mode", "pong", "--players", "Ada,Who"), 1, 'name or key "Who"'),
                (("cups", "--mode", "pong", "--players", "Ada,ADA"), 1, "named twice"),
                (("cups", "--mode", "pong", "--players", "Ada,"), 1, "is empty"),
                (("cups", "--mode", "pinball", "--score-limit", 3), 1, "has no score limit")):
            self.assertIn(complaint, self.admin("open", *request, status=status).log)
        self.admin("ban", "Fan")
        self.assertIn("is banned", self.admin("open", "cups", "--mode", "pong", "--players",
                                              "Ada,Fan", status=1).log)
        self.admin("close", "final")
        self.assertEqual(ada.finish(1).json()["error"], "the operator has closed this room")
        self.assertIn("no such room", self.player("Ada", address=invite).finish(1).log)
        self.assertIn("no room FINAL", self.admin("close", "final", status=1).log)

    def test_results_are_posted_in_order_through_nonsense_silence_and_a_crash(self):
        receiver = Receiver(self)
        receiver.replies, receiver.otherwise = [b"\0nonsense\r\n\r\n"], BROKEN
        url = ("--results-url", f"http://127.0.0.1:{receiver.server_port}/in?token=hush",
               "--results-secret", "s3cret")
        self.open(*url)
        self.make_results("AAAA", "BBBB", "CCCC")
        wait_for(lambda: metrics_of(self.server)["result_post_failures_total"] >= 2, "retries")
        wait_for(lambda: metrics_of(self.server)["results_unposted"] == 3, "the count")
        self.assertEqual(self.server.log.count("results are not reaching"), 2)
        self.assertRegex(self.server.log, "(?s)does not answer in HTTP.*with the status 500")
        self.assertNotIn("hush", self.server.log)
        self.server.kill()

        receiver.replies, receiver.otherwise = [OK, "silence"], OK
        self.open(*url)
        wait_for(lambda: len(receiver.taken()) == 3, "all three", 25)
        self.assertIn("has not answered in 10 s", self.server.log)
        wait_for(lambda: metrics_of(self.server)["results_posted_total"] == 3, "the count")
        self.server.stop()
        self.open(*url)
        self.make_results("DDDD")
        wait_for(lambda: "DDDD" in receiver.taken(), "the next")
        self.assertEqual(receiver.taken(), ["AAAA", "BBBB", "CCCC", "DDDD"])
        for path, signature, body, _ in receiver.posts:
            self.assertEqual((path, signature), (
                "/in?token=hush", "sha256=" + hmac.new(b"s3cret", body, "sha256").hexdigest()))

    def test_https_needs_a_certificate_that_is_trusted_and_has_the_hosts_name(self):
        self.start("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=x",
                   "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem", "-out",
                   "cert.pem").finish()
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.folder / "cert.pem", self.folder / "key.pem")
        receiver = Receiver(self, tls)
        self.open("--results-url", f"https://127.0.0.1:{receiver.server_port}")
        self.make_results("AAAA")
        self.server.wait_for_log("its certificate is refused: self-signed")
        for host, outcome in (("localhost", "hostname mismatch"), ("127.0.0.1", None)):
            self.server.stop()
            self.assertEqual(receiver.posts, [])
            self.open("--results-url", f"https://{host}:{receiver.server_port}",
                      SSL_CERT_FILE=str(self.folder / "cert.pem"))
            if outcome:
                self.server.wait_for_log(outcome)
        wait_for(lambda: receiver.taken() == ["AAAA"], "the post")
