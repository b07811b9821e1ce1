"""Each limit on what people type and save, at it and just past it, with little memory and time."""
import json
import os
import resource

from harness import SAMPLE_TABLE, Case

MIB = 1024 * 1024
# A sanitizer reserves terabytes of addresses.
MEMORY_CAP = resource.RLIM_INFINITY if os.environ.get("CAROM_INSTRUMENT") else 512 * MIB


class Limits(Case):
    def start(self, program, *arguments, **variables):
        started = super().start(program, *arguments, **variables)
        try:
            resource.prlimit(started.process.pid, resource.RLIMIT_AS, (MEMORY_CAP,) * 2)
            resource.prlimit(started.process.pid, resource.RLIMIT_CPU, (10, 10))
        except ProcessLookupError:
            pass
        return started

    def check_table(self, text):
        return self.start("carom-server", "check-table", self.write("table", text.encode()),
                          "--json")

    def test_a_name_and_a_room_code(self):
        server = self.serve()
        for flag, good, bad, limit in (("--name", "Ж" * 24, "Ж" * 25, "24"),
                                       ("--name", "🏓" * 24, "x" * 100_000, "24"),
                                       ("--room", "A" * 4, "A" * 3, "4 to 12"),
                                       ("--room", "A" * 12, "A" * 13, "4 to 12")):
            bot = self.bot(server.invite, flag, good, "--seconds", 0.2).finish()
            self.assertEqual(bot.json()[flag[2:]], good)
            self.assertIn(limit, self.bot(server.invite, flag, bad).finish(2).log)

    def test_the_size_of_a_table_file(self):
        text = SAMPLE_TABLE.read_text()
        self.check_table(text.ljust(MIB)).finish()
        self.assertIn(str(MIB), self.check_table(text.ljust(MIB + 1)).finish(1).log)
        self.assertIn("depth", self.check_table("[" * MIB).finish(1).log)

    def test_the_colliders_of_a_table(self):
        table = json.loads(SAMPLE_TABLE.read_text())
        room = 4096 - self.check_table(json.dumps(table)).finish().json()["colliders"]
        pegs = [{"kind": "wall", "from": [i % 64 / 8, i // 64 / 8], "to": [0, 9]}
                for i in range(room + 1)]
        table["elements"] += pegs[:-1]
        self.assertEqual(self.check_table(json.dumps(table)).finish().json()["colliders"], 4096)
        table["elements"] += pegs[-1:]
        self.assertIn("4096", self.check_table(json.dumps(table)).finish(1).log.replace(",", ""))

    def test_the_numbers_of_a_table(self):
        table = json.loads(SAMPLE_TABLE.read_text())
        self.check_table(json.dumps({**table, "size": [4096, 4096]})).finish()
        for number, message in ((4096.5, "4096"), (1e300, "4096"), (float("inf"), "line 1"),
                                (float("nan"), "line 1")):
            refusal = self.check_table(json.dumps({**table, "size": [4096, number]})).finish(1)
            self.assertIn(message, refusal.log)

    def test_the_most_players_that_a_server_can_be_set_to(self):
        self.bot(self.serve("--max-players", 4000).invite, "--seconds", 0.2).finish()
        self.assertIn("4000", self.start("carom-server", "--max-players", 4001).finish(2).log)

    def test_a_config_file_and_a_password(self):
        for flag, content, limit, status in (("--config", b"name = a\n" + b"\n" * 65527, 65536, 2),
                                             ("--password-file", b"p" * 128, 128, 1)):
            self.serve(flag, self.write("file", content)).stop()
            refusal = self.start("carom-server", "--bind", "127.0.0.1", "--port", 0, flag,
                                 self.write("file", content + b"p")).finish(status)
            self.assertIn(str(limit), refusal.log)

    def test_a_huge_or_endless_file_is_refused_by_its_size(self):
        huge = self.write("huge", b"")
        for size, message in ((256 * MIB, "not a Carom replay"), (256 * MIB + 1, str(256 * MIB))):
            os.truncate(huge, size)
            self.assertIn(message, self.start("carom-server", "replay", "info", huge).finish(1).log)
        self.assertIn(str(MIB), self.start("carom-server", "check-table", "/dev/zero")
                      .finish(1).log)
