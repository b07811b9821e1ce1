"""Table files, through check-table and a server's --tables."""
import json
import xml.etree.ElementTree

from costly_tables import costly_tables
from harness import BAD_LINK, SAMPLE_TABLE, SAMPLES, Case, read_hashes, wait_for


class Tables(Case):
    def check(self, path, **variables):
        return self.start("carom-server", "check-table", path, "--json", **variables)

    def add_table(self, name, text):
        (self.folder / "tables").mkdir(exist_ok=True)
        self.write(f"tables/{name}", text.encode())

    def test_every_way_of_saving_compiles_to_the_same_hash(self):
        clean = self.check(SAMPLE_TABLE).finish().json()
        self.assertEqual((clean["name"], clean["mode"]), ("sample", "pinball"))
        text = SAMPLE_TABLE.read_text().replace("\n", "\r\n")
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be"):
            saved = self.write("saved.json", text.encode(encoding))
            self.assertEqual(self.check(saved, LC_ALL="de_DE.UTF-8").finish().json(), clean)

    def test_many_files_are_checked_at_once_and_the_deep_tables_have_what_they_claim(self):
        paths = [SAMPLES / f"../../shared/tables/{name}.json"
                 for name in ("harbor", "heist", "comet")]
        checked = self.start("carom-server", "check-table", "--json", paths[0], "missing.json",
                             *paths[1:]).finish(1)
        self.assertEqual(len(checked.log.splitlines()), 1, checked.log)
        self.assertIn("missing.json", checked.log)
        self.assertEqual([each["missions"] for each in checked.json_lines()], [5, 5, 5])
        for parts in (each["parts"] for each in checked.json_lines()):
            self.assertGreaterEqual(sum(parts.values()), 70)
            self.assertGreaterEqual(parts["ramp"] + parts["orbit"], 2)
            self.assertEqual((parts["slingshot"], parts["plunger"]), (2, 1))

    def test_a_picture_is_drawn_and_what_bots_never_reach_or_finish_is_named(self):
        text = (SAMPLES / "table-2.json").read_text().replace(
            '"at": [24, 220], "to": [24, 200]', '"at": [-60, 220], "to": [-60, 200]')
        arguments = ("carom-server", "check-table", self.write("t.json", text.encode()))
        log = self.start(*arguments, "--picture", "t.svg").finish().log
        self.assertIn('never finished the mission "Second"', log)
        self.assertRegex(log, r"elements\[5\]: .* never reached the orbit at \[-60, 220\]")
        picture = xml.etree.ElementTree.parse(self.folder / "t.svg").getroot()
        self.assertIn("Лес & <hill>", picture.itertext())
        self.assertGreater(len(picture.find("{*}g")), 10, "the balls' paths")
        self.assertIn(".svg", self.start(*arguments, "--picture", "t.json").finish(2).log)

    def test_a_valid_table_that_does_not_play_gets_a_warning(self):
        self.assertEqual(self.check(SAMPLE_TABLE).finish().log, "")
        weak = SAMPLE_TABLE.read_text().replace("1130", "300").replace("1550", "400")
        self.assertIn("did not end", self.check(self.write("weak", weak.encode())).finish().log)

    def test_a_costly_table_gets_a_warning_and_still_plays_in_step(self):
        for table in costly_tables():
            self.add_table(table["name"] + ".json", json.dumps(table))
        self.assertIn("the table is costly", self.check("tables/buried.json").finish().log)
        server = self.serve("--tables", "tables")
        bot = self.bot(server.invite, "--table", "caged", "--hash-log", "hashes")
        wait_for(lambda: max(read_hashes(self.folder / "hashes"), default=0) > 300, "some play")
        self.assertEqual(bot.stop().json()["desyncs"], 0)

    def test_a_bad_table_is_named_and_the_server_does_not_start(self):
        good = SAMPLE_TABLE.read_text()
        self.add_table("a.json", good)
        for text, message in ((good.replace('"seats": 4,', '"seats": 4'), "line 7, column"),
                              (good.replace('"swing"', '"swung"'), "swung: unknown key"),
                              (good, 'already a table called "sample"')):
            self.add_table("b.json", text)
            server = self.start("carom-server", "--bind", "127.0.0.1", "--port", 0, "--tables",
                                "tables").finish(1)
            self.assertIn("tables/b.json: ", server.log)
            self.assertIn(message, server.log)
            self.assertEqual(server.out, "")

    def test_each_mode_and_a_custom_table_play_over_a_bad_link(self):
        self.add_table("sample.json", SAMPLE_TABLE.read_text())
        server = self.serve("--tables", "tables")
        wishes = {"pinball": ["--table", "sample"], "duel": ["--mode", "duel"],
                  "arena": ["--mode", "arena"], "race": ["--mode", "race", "--table", "heist"]}
        bots = {mode: self.bot(server.invite, *wish, "--count", 2, "--link", BAD_LINK, "--seed", 1,
                               "--hash-log", mode) for mode, wish in wishes.items()}
        for mode, pair in bots.items():
            wait_for(lambda: max(read_hashes(self.folder / mode), default=0) > 480, "some play")
            results = pair.stop().json_lines()
            self.assertEqual([(r["mode"], r["desyncs"]) for r in results], [(mode, 0)] * 2)
            self.assertGreater(sum(r["rollbacks"] for r in results), 0)
