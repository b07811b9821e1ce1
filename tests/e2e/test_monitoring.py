"""What an operator sets and watches: the config file, logs, health, HTTP and metrics."""
import json
import os
import pathlib
import re
import shutil
import signal
import socket
import subprocess
import unittest
import urllib.parse

from harness import BIN, SAMPLES, Case, fetch, free_port, metrics_of, read_hashes, wait_for

PROMETHEUS = SAMPLES.parents[1] / "docker" / "prometheus"
COMPOSE = SAMPLES.parents[1] / "docker" / "compose.yaml"
JOINS = int(os.environ.get("CAROM_JOINS", 300))
PEST_SECONDS = int(os.environ.get("CAROM_PEST_SECONDS", 6))


def resident_kib(server):
    status = pathlib.Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0])


class Monitoring(Case):
    def serve_http(self, *arguments):
        return self.serve("--http", "127.0.0.1:0", *arguments)

    def test_a_flag_overrides_a_variable_and_that_the_file(self):
        config = self.write("server.ini", b'\xef\xbb\xbfName = "File"\r\n  MAX_PLAYERS = 7 \r\n'
                                          b"max-rooms=3\r\nhttp = 127.0.0.1:0\r\n")
        server = self.serve("--name", "Flag", CAROM_CONFIG=str(config), CAROM_NAME="Variable",
                            CAROM_MAX_PLAYERS="9")
        status = json.loads(server.get("/status")[1])
        self.assertEqual((status["name"], status["max_players"]), ("Flag", 9))

    def test_a_bad_setting_is_named_with_where_it_came_from(self):
        for text, complaint in ((b"\nmax-playres = 5", "server.ini, line 2: max-playres is no"),
                                (b"port = lots", "line 1: port needs a whole number"),
                                (b"port = 1\nPort = 2", "line 2: port is set a second time"),
                                (b"password-file =", "line 1: password-file is empty"),
                                (b"http = 8080", "line 1: http: give ADDR:PORT"),
                                (b"agones = perhaps", "line 1: agones is true or false")):
            server = self.start("carom-server", "--bind", "127.0.0.1", "--config",
                                self.write("server.ini", text))
            self.assertIn(complaint, server.finish(2).log)
        server = self.start("carom-server", "--bind", "127.0.0.1", CAROM_LOG_FORMAT="xml")
        self.assertIn("CAROM_LOG_FORMAT: it is text or json", server.finish(2).log)

    def test_a_variable_that_is_no_setting_is_named_and_a_password_needs_no_file(self):
        server = self.serve(CAROM_MAX_PLAYER="5", CAROM_PASSWORD=" x ")
        self.assertIn("CAROM_MAX_PLAYER is no setting, and is ignored; the nearest is "
                      "CAROM_MAX_PLAYERS\n", server.log)
        self.assertEqual(server.log.count("is no setting"), 1)
        self.assertIn("needs a password", self.bot(server.invite).finish(1).log)
        self.bot(server.invite, "--password-file", self.write("x", b"x\n")).wait_for_log("playing")

    def test_a_tilde_is_the_home_folder_unless_a_folder_of_that_name_has_the_data(self):
        config = self.write("server.ini", b"data-dir = ~/carom")
        self.serve("--config", config).stop()
        self.assertFalse((self.folder / "~").exists())
        (self.folder / "~").mkdir()
        key = (self.folder / "carom").rename(self.folder / "~/carom") / "server.key"
        self.serve("--config", config).stop()
        self.assertEqual((key.exists(), (self.folder / "carom").exists()), (True, False))

    def test_compose_passes_every_setting_on(self):
        usage = self.start("carom-server", "--help").finish().out
        settings = set(re.findall(r"^  --([a-z0-9-]+)", usage, re.MULTILINE))
        passed = re.findall(r"^ +CAROM_(\w+):", COMPOSE.read_text(), re.MULTILINE)
        self.assertEqual(settings - {name.lower().replace("_", "-") for name in passed},
                         {"help", "version", "data-dir", "web-dir"})

    def test_a_tcp_port_in_use_is_named(self):
        taken = f"127.0.0.1:{self.serve_http('--data-dir', 'none').http_port}"
        second = self.start("carom-server", "--bind", "127.0.0.1", "--port", 0, "--http", taken)
        self.assertIn(f"cannot open TCP {taken}: Address already in use", second.finish(1).log)

    def test_json_logs_keep_a_name_as_text_and_are_limited_in_rate(self):
        server = self.serve_http("--log-format", "json", "--max-per-address", 400)
        self.bot(server.invite, "--name", 'A "%n\\', "--seconds", 0.5).finish()
        self.bot(server.invite, "--count", 300, "--room", "nope", "--spectate").finish(1)
        self.assertGreater(metrics_of(server)["log_lines_dropped_total"], 30)
        lines = [json.loads(line) for line in server.stop().log.splitlines()]
        self.assertTrue(any(line["message"].endswith('as A "%n\\') for line in lines))
        self.assertEqual({"time", "level", "message"}, set(lines[0]))

    def test_a_log_that_nobody_reads_stops_no_match(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        os.set_blocking(writer, False)
        with self.assertRaises(BlockingIOError):
            while True:
                os.write(writer, bytes(4096))
        os.set_blocking(writer, True)
        command = [BIN / "carom-server", "--bind", "127.0.0.1", "--port", "0", "--data-dir", "none"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=writer, text=True) as server:
            os.close(writer)
            try:
                bot = self.bot(server.stdout.readline().strip(), "--seconds", 1)
                self.assertGreater(bot.finish().json()["hashes_checked"], 10)
            finally:
                server.kill()

    def test_health_follows_the_ticks_on_any_port(self):
        server = self.serve_http()
        settings = {"CAROM_BIND": "127.0.0.1", "CAROM_PORT": str(server.port)}
        self.start("carom-server", "health", **settings).finish()
        self.assertEqual([server.get(path)[0] for path in ("/healthz", "/readyz")], [200, 200])
        server.process.send_signal(signal.SIGSTOP)
        self.assertIn("unhealthy", self.start("carom-server", "health", **settings).finish(1).log)

    def test_the_routes_show_results_and_replays_and_no_private_code(self):
        data = self.folder / "data"
        (data / "replays").mkdir(parents=True)
        shutil.copy(SAMPLES / "database-1.db", data / "carom.db")
        shutil.copy(SAMPLES / "replay-1.carom", data / "replays")
        (data / "replays/link.carom").symlink_to(data / "server.key")
        server = self.serve_http("--data-dir", data)
        for room in (("--room", "SECRETROOM"), ("--name", "</script>")):
            self.bot(server.invite, *room).wait_for_log("room")
        status = json.loads(server.get("/status")[1])
        self.assertEqual([room["players"][0] for room in status["public_rooms"]], ["</script>"])
        self.assertEqual(json.loads(server.get("/results")[1])[0]["seats"][0]["name"], "Grace")
        self.assertEqual(server.get("/replays/replay-1.carom"),
                         (200, (SAMPLES / "replay-1.carom").read_bytes()))
        for path in ("/status", "/results", "/metrics"):
            self.assertNotRegex(server.get(path)[1], b"SECRETROOM|SAMPLE")
        for path in ("/", "/replays/", "/replays/link.carom", "/replays/../carom.db",
                     "/replays/..%2Fserver.key", "/replays/none.carom"):
            self.assertEqual(server.get(path)[0], 404, path)
        self.assertEqual(server.get("/status", "POST")[0], 405)
        self.assertEqual(server.get("/metrics", "HEAD"), (200, b""))

    def test_slow_and_oversized_requests_keep_nothing_waiting(self):
        server = self.start("sh", "-c", 'ulimit -n 256; exec "$0" "$@"', BIN / "carom-server",
                            "--bind", "127.0.0.1", "--port", 0, "--http", "127.0.0.1:0")
        self.wait_until_serving(server)
        hashes = self.folder / "hashes"
        bot = self.bot(server.invite, "--hash-log", hashes)

        def call(text):
            caller = socket.create_connection(("127.0.0.1", server.http_port), timeout=10)
            self.addCleanup(caller.close)
            caller.sendall(text)
            return caller
        self.assertIn(b" 400 ", call(b"GET /" + b"x" * 12000).recv(100))
        self.assertIn(b" 413 ", call(b"PUT / HTTP/1.1\r\nContent-Length: 999999\r\n\r\n").recv(100))
        slow = [call(b"GET /metrics HTT") for _ in range(320)]
        ticks = len(read_hashes(hashes))
        wait_for(lambda: len(read_hashes(hashes)) > ticks + 60, "play")
        self.assertLess(len(os.listdir(f"/proc/{server.process.pid}/fd")), 64)
        self.assertEqual(server.get("/healthz")[0], 200)

        def is_hung_up_on():
            try:
                slow[-1].sendall(b"P")
            except OSError:
                return True
        wait_for(is_hung_up_on, "a caller who dribbles to be ended")
        self.assertEqual(metrics_of(server)["storage_errors_total"], 0)
        self.assertEqual(bot.stop().json()["desyncs"], 0)

    def test_a_replay_is_sent_from_its_file_and_not_from_a_copy(self):
        (self.folder / "data/replays").mkdir(parents=True)
        self.write("data/replays/long.carom", bytes(16 << 20))
        server = self.serve_http("--data-dir", self.folder / "data")
        before = resident_kib(server)
        for _ in range(8):
            caller = socket.create_connection(("127.0.0.1", server.http_port), timeout=10)
            self.addCleanup(caller.close)
            caller.sendall(b"GET /replays/long.carom HTTP/1.0\r\n\r\n")
            self.assertIn(b" 200 ", caller.recv(100))
        self.assertLess(resident_kib(server) - before, 16 << 10)
        self.assertEqual(server.get("/replays/long.carom", "HEAD"), (200, b""))

    @unittest.skipUnless(shutil.which("promtool"), "Prometheus is not installed")
    def test_prometheus_scrapes_it_and_accepts_the_metrics_and_the_rules(self):
        server = self.serve_http()
        self.bot(server.invite, "--corrupt-after", 0.5).wait_for_log("repaired")
        subprocess.run(["promtool", "check", "metrics"], input=server.get("/metrics")[1],
                       check=True)
        self.start("promtool", "test", "rules", PROMETHEUS / "alerts_test.yml").finish()
        shutil.copy(PROMETHEUS / "alerts.yml", self.folder)
        config = (PROMETHEUS / "prometheus.yml").read_text().replace("15s", "1s")
        self.write("prometheus.yml",
                   config.replace("carom:22767", f"127.0.0.1:{server.http_port}").encode())
        port = free_port()
        self.start("prometheus", "--config.file", "prometheus.yml", "--storage.tsdb.path", "tsdb",
                   "--web.listen-address", f"127.0.0.1:{port}").wait_for_log("Server is ready")
        url = f"http://127.0.0.1:{port}/api/v1/query?query=carom_desyncs_total*carom_repairs_total"
        (sample,) = wait_for(lambda: json.loads(fetch(url)[1])["data"]["result"], "a scrape")
        self.assertEqual(sample["value"][1], "1")
        dashboard = json.loads((PROMETHEUS.parent / "grafana/dashboard.json").read_text())
        for query in (each["expr"] for panel in dashboard["panels"] for each in panel["targets"]):
            for name in re.findall(r"carom_\w+", query):
                self.assertIn(name.encode(), server.get("/metrics")[1])
            query = re.sub(r"\$__\w+", "1m", query).replace("$instance", ".*")
            self.assertEqual(fetch(url.partition("=")[0] + "=" + urllib.parse.quote(query))[0], 200,
                             query)
        for name in ("players", "sent_bytes_total", "inputs_total", "tick_seconds_count",
                     "round_trip_seconds_count"):
            self.assertGreater(metrics_of(server)[name], 0, name)

    def test_a_match_goes_on_while_the_server_is_pestered(self):
        server = self.serve_http()
        bots = self.bot(server.invite, "--count", 2, "--link", "rtt=50")
        server.wait_for_log("Autopilot 2")
        pest = self.start("carom-pest", server.port, PEST_SECONDS)
        connect = b"\x8f\xff\0\0\x82\xff\0\1" + bytes(44)
        with socket.socket(type=socket.SOCK_DGRAM) as stranger:
            def pester():
                for datagram in [b"", os.urandom(300), bytes(5000), connect] * 25:
                    stranger.sendto(datagram, ("127.0.0.1", server.port))
                return pest.process.poll() is not None
            wait_for(pester, "the pest to end", PEST_SECONDS + 8)
        pest.finish()
        counts, results = metrics_of(server), bots.stop().json_lines()
        for reason in ("junk", "bad_cookie", "over_rate"):
            self.assertGreater(counts[f'dropped_packets_total{{reason="{reason}"}}'], 500, reason)
        for result in results:
            self.assertEqual((result["desyncs"], result["error"]), (0, None))
            self.assertGreater(result["hashes_checked"], 30 * PEST_SECONDS)
        print({name: counts[name] for name in counts if "dropped_p" in name or "late_t" in name},
              [(result["late_inputs"], result["inputs_sent"]) for result in results])

    def test_joins_and_leaves_leave_nothing_behind(self):
        server = self.serve_http("--max-per-address", 4000)
        process = pathlib.Path(f"/proc/{server.process.pid}")
        batch, readings = min(JOINS // 3, 250), []
        for _ in range(JOINS // batch):
            bots = self.bot(server.invite, "--count", batch)
            wait_for(lambda: bots.log.count("playing") == batch, "all to join")
            bots.stop()
            wait_for(lambda: metrics_of(server)["rooms"] == 0, "all to leave")
            wait_for(lambda: len(list(process.glob("fd/*"))) < 22, "descriptors to close")
            readings.append((resident_kib(server), len(list(process.glob("fd/*")))))
        self.assertEqual(metrics_of(server)["players"] + metrics_of(server)["held_places"], 0)
        self.assertLessEqual(readings[-1][1], readings[0][1] + 1)
        print("KiB and descriptors after each batch:", readings)
