"""carom-server admin, against a running server."""
import stat

from harness import Case, read_hashes, wait_for


class Admin(Case):
    def setUp(self):
        super().setUp()
        # Longer than the path of a socket may be.
        self.data = self.folder / ("data" * 30)
        self.server = self.serve("--data-dir", self.data, "--http", "127.0.0.1:0")

    def test_it_lists_speaks_and_kicks(self):
        ada, bob = self.playing("Ada", "--room", "pals"), self.playing("Bob")
        self.assertEqual(stat.S_IMODE((self.data / "admin.sock").stat().st_mode), 0o600)
        self.assertRegex(self.admin("rooms").out, r"PALS +yes +pong +classic +\w+ +0 +0, 0 +Ada, -")
        self.assertIn("told 1", self.admin("say", "--room", "pals", "--", "--5 min %s").out)
        ada.wait_for_log("the server says: --5 min %s")
        (key,) = [row["key"] for row in self.rows("players") if row["name"] == "Bob"]
        self.admin("kick", key[:6].upper(), "--reason", "be nice")
        self.assertEqual(bob.finish(1).json()["error"], "the operator has removed you: be nice")
        self.playing("Bob")

    def test_a_ban_is_of_the_key_and_outlasts_a_crash(self):
        ada = self.playing("Ada")
        self.admin("ban", "Ada", "--reason", "it's'); --")
        self.server.kill()
        ada.kill()
        self.server = self.serve("--data-dir", self.data)
        self.assertIn("you are banned from this server: it's'); --",
                      self.player("Ada").finish(1).log)
        self.playing("Bob")
        self.assertEqual([(ban["name"], ban["until"]) for ban in self.rows("bans")],
                         [("Ada", None)])
        self.admin("unban", "Ada")
        self.playing("Ada")

    def test_an_address_or_a_range_can_be_banned_for_a_time(self):
        self.admin("ban", "10.0.0.0/8")
        self.assertIn("for longer", self.admin("ban", "10.0.0.0/8", "--for", 1, status=1).log)
        ada, bob = self.playing("Ada"), self.playing("Bob")
        self.assertIn("2 removed", self.admin("ban", "Ada", "--by", "address", "--for", "7d").out)
        for player in (ada, bob):
            self.assertIn("your address is banned from this server until", player.finish(1).log)
        self.admin("unban", "127.0.0.1")
        self.assertIn("banned 127.0.0.0/24", self.admin("ban", "127.0.0.9/24", "--for", 3).out)
        self.player("Eve").finish(1)
        wait_for(lambda: len(self.rows("bans")) == 1, "the ban to expire")
        self.playing("Eve")

    def test_a_name_that_is_a_key_or_a_range_hits_nobody_else(self):
        self.playing("Ada")
        (ada,) = self.rows("players")
        for name in (ada["key"], "127.0.0.0/8"):
            self.bot(self.server.address, "--name", name).wait_for_log("room")
        self.assertIn("fits 2 players", self.admin("kick", ada["key"], status=1).log)
        self.assertIn("is also the name of", self.admin("ban", "127.0.0.0/8", status=1).log)
        self.assertEqual(len(self.rows("players")), 3)

    def test_a_drain_makes_it_unready_and_then_ends_it(self):
        hashes = self.folder / "hashes"
        ada = self.playing("Ada", "--hash-log", hashes)
        wait_for(lambda: len(read_hashes(hashes)) > 200, "play")
        self.admin("drain", "--for", 50)
        self.assertRegex(self.admin("drain").out, r"or in \d\d s")
        self.assertEqual([self.server.get(path)[0] for path in ("/healthz", "/readyz")], [200, 503])
        self.assertIs(self.start("carom-server", "status", self.server.address,
                                 "--json").finish().json()["draining"], True)
        ada.stop()
        self.server.finish()
        self.assertIn("no server is running", self.admin("rooms", status=1).log)

    def test_a_name_is_found_in_any_case_and_a_missing_folder_is_named(self):
        griefer = self.playing("Griefer")
        self.assertIn("kicked Griefer", self.admin("kick", "griefer").out)
        griefer.finish(1)
        self.data = self.folder / "nowhere"
        self.assertIn("nowhere: No such file or directory", self.admin("players", status=1).log)

    def test_its_help_lists_its_own_options_once_and_not_the_servers(self):
        usage = self.admin("--help").out
        self.assertEqual((usage.count("\n  --score-limit"), usage.count("\n  --port")), (1, 0))

    def test_a_bad_request_says_what_is_wrong(self):
        self.playing("Twin")
        self.bot(self.server.address, "--name", "Twin", "--room", "else").wait_for_log("room")
        for request, status, complaint in (
                (("kick", "Twin"), 1, "fits 2 players"), (("kick", "Nobody"), 1, "no player has"),
                (("ban", "10.0.0.0/40"), 1, "no ADDRESS or"), (("unban", "Twin"), 1, "fits 0 bans"),
                (("say", "x" * 161), 1, "limit of 160"),
                (("say", "hi", "--room", "nope"), 1, "no such"),
                (("ban", "Twin", "--for", "soon"), 2, "--for needs"), (("kick",), 2, "kick whom?"),
                (("kick", "Twin", "--for", "1h"), 2, "does not go with"),
                (("silence",), 2, "say rooms")):
            self.assertIn(complaint, self.admin(*request, status=status).log)
        self.assertEqual((len(self.rows("players", "--score-limit", 3)), self.rows("bans")),
                         (2, []))
