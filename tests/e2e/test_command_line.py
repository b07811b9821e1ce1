"""Flags, variables, exit statuses and the server's start."""
from harness import Case


class CommandLine(Case):
    def test_help_and_version_go_to_stdout(self):
        for program in ("carom-server", "carom-bot"):
            self.assertIn("--password-file FILE", self.start(program, "--help").finish().out)
            self.assertRegex(self.start(program, "--version").finish().out, r"^\S+ \d+\.\d+\.\d+$")

    def test_bad_usage_names_its_cause_and_exits_2(self):
        server, bot = ["carom-server", "--bind", "127.0.0.1"], ["carom-bot", "127.0.0.1:9"]
        for command, message in (
                (server + ["--prot", "1"], "no option --prot"),
                (server + ["--port"], "--port needs a value"),
                (server + ["--port=http"], 'from 0 to 65535, not "http"'),
                (server + ["--max-players", "4001"], "from 1 to 4000"),
                (server + ["--public-address", "::1"], "IPv4 only"),
                (server + ["start"], 'unexpected argument "start"'),
                (["carom-server", "status"], "which server?"),
                (["carom-bot"], "which server?"),
                (["carom-bot", "[::1]:22766"], "IPv4 only"),
                (bot + ["--room", "x"], "4 to 12"),
                (bot + ["--profile", ""], "--profile is empty"),
                (bot + ["--name", "x" * 25], "at most 24"),
                (bot + ["--link", "rtt=slow"], "rtt needs a number"),
                (bot + ["--seconds", "nan"], "--seconds needs a number")):
            self.assertIn(message, self.start(*command).finish(2).log)

    def test_a_flag_beats_a_variable_and_a_bad_variable_is_named(self):
        server = self.serve("--name=flag", CAROM_NAME="variable", CAROM_MAX_PLAYERS="7")
        status = self.start("carom-server", "status", server.address, "--json").finish().json()
        self.assertEqual((status["name"], status["max_players"]), ("flag", 7))
        bad = self.start("carom-server", "--bind", "127.0.0.1", CAROM_MAX_ROOMS="many")
        self.assertIn("CAROM_MAX_ROOMS", bad.finish(2).log)

    def test_the_key_lasts_only_with_a_data_folder(self):
        def key(*arguments):
            return self.serve(*arguments).stop().invite.split("#")[1]

        self.assertEqual(key("--data-dir", "new/folder"), key("--data-dir", "new/folder"))
        self.assertNotEqual(key("--data-dir", "none"), key("--data-dir", "none"))
        self.assertFalse((self.folder / "none").exists())

    def test_the_invite_has_the_public_address(self):
        server = self.serve("--public-address", "play.example.org:4000")
        self.assertRegex(server.invite, r"^carom://play\.example\.org:4000#[a-z2-7]{24}$")

    def test_what_stops_a_start_is_named(self):
        taken = self.serve()
        for arguments, message in (
                (["--port", taken.port], f"{taken.address}: Address already in use"),
                (["--data-dir", self.write("file", b"")], "file, where a folder is needed"),
                (["--password-file", "missing"], "cannot read missing")):
            failed = self.start("carom-server", "--bind", "127.0.0.1", "--port", 0, *arguments)
            self.assertIn(message, failed.finish(1).log)

    def test_a_name_stays_text_in_logs_and_json(self):
        server = self.serve()
        bot = self.bot(server.invite, "--name", 'a\n"%n"\x1b[2J\u202e')
        bot.wait_for_log("playing")
        self.assertEqual(bot.stop().json()["name"], 'a"%n"[2J')
        self.assertIn('as a"%n"[2J\n', server.log)
