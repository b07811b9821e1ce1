"""The record of who came and what was said, and what an operator can do with it."""
import json
import shutil
import sqlite3
import time

from harness import SAMPLES, Case, wait_for

NAME = "O'Pest\" <b>%s"
LINE = "'); DROP TABLE chat; -- {\"event\": \"ban\"} %n \\"


class Moderation(Case):
    def open(self, *arguments):
        self.server = self.serve("--data-dir", self.data, *arguments)

    def speak_and_leave(self, name, line, *arguments):
        player = self.playing(name, "--say", line, *arguments)
        wait_for(lambda: self.rows("chat", name), "the line")
        return player.stop()

    def files_have(self, text):
        return any(text.encode() in path.read_bytes() for path in self.data.glob("carom.db*"))

    def test_a_griefer_who_has_left_is_found_banned_and_refused_after_a_crash_too(self):
        self.open("--log-format", "json", "--motd", "Be kind")
        pest = self.speak_and_leave(NAME, LINE + "\x1b[2J\nfake", "--room", "pals")
        self.assertIn("the server says: Be kind", pest.log)
        self.assertIn("Chat here is logged, and kept for 7 days", pest.log)
        (said,), (seen,) = self.rows("chat"), self.rows("recent", NAME.upper())
        self.assertEqual((said["name"], said["text"], said["room"], said["key"]),
                         (NAME, LINE + "[2Jfake", "PALS", seen["key"]))
        self.assertEqual((seen["names"], seen["address"], seen["visits"]), ([NAME], "127.0.0.1", 1))
        self.assertIn(f"{seen['key']}  {NAME}  {LINE}", self.admin("chat").out)
        self.assertIn(NAME, self.admin("recent").out)

        self.admin("ban", NAME, "--reason", LINE)
        self.assertIn(f"you are banned from this server: {LINE}", self.player(NAME).finish(1).log)
        self.server.kill()
        events = {line["event"]: line for line in map(json.loads, self.server.log.splitlines())
                  if "event" in line}
        for event in ("join", "chat", "leave", "ban"):
            self.assertEqual((events[event]["name"], events[event]["key"]), (NAME, seen["key"]))
        self.assertEqual(events["leave"]["room"], "PALS")
        self.assertEqual(events["join"]["address"], "127.0.0.1")
        self.assertEqual((events["chat"]["text"], events["ban"]["reason"]), (said["text"], LINE))
        self.assertEqual(events["refusal"]["key"], seen["key"])
        self.open()
        self.assertIn("you are banned", self.player(NAME).finish(1).log)
        self.assertEqual(self.rows("chat"), [said])

    def test_all_that_a_key_said_is_found_by_any_of_its_names_and_twins_are_not_guessed(self):
        self.open()
        self.speak_and_leave("Ada", "one")
        self.bot(self.server.address, "--name", "Saint", "--profile", b"Ada".hex(), "--say", "two",
                 "--seconds", 2).finish()
        self.speak_and_leave("Ben", "three")
        self.assertEqual([row["text"] for row in self.rows("chat", "saint")], ["one", "two"])
        self.assertEqual([row["text"] for row in self.rows("chat", "--limit", 2)], ["two", "three"])
        self.assertEqual([(row["name"], row["names"]) for row in self.rows("recent")],
                         [("Ben", ["Ben"]), ("Saint", ["Saint", "Ada"])])
        twin = self.bot(self.server.address, "--name", "Ben")
        twin.wait_for_log("room")
        twin.stop()
        refusal = self.admin("ban", "Ben", status=1).log
        for row in self.rows("recent", "Ben"):
            self.assertIn(row["key"], refusal)
        self.admin("ban", "Saint", "--for", "1h", "--reason", "rude")
        self.admin("ban", "Saint")
        self.assertEqual([(ban["until"], ban["reason"]) for ban in self.rows("bans")],
                         [(None, "rude")])
        self.admin("unban", "Ada")
        self.playing("SAINT")
        self.assertIn("fits 2 players", self.admin("mute", "Saint", status=1).log)
        self.assertIn("127.0.0.1/32 (Ada)", self.admin("ban", "Ada", "--by", "address").out)

    def test_a_mute_and_the_allow_list_outlast_a_restart(self):
        self.open("--allow-list")
        refusal = self.player("Ada").finish(1).json()["error"]
        (seen,) = self.rows("recent")
        self.assertTrue(seen["refused"] and seen["key"] in refusal)
        self.admin("allow", "ada")
        self.admin("mute", "ada", "--for", "1h", "--reason", "shouting")
        self.server.kill()
        self.open("--allow-list")
        ada = self.playing("Ada", "--say", "HELLO")
        ada.wait_for_log("Not sent: you are muted until")
        ada.stop()
        self.assertEqual((self.rows("chat"), self.rows("mutes")[0]["reason"]), ([], "shouting"))
        self.admin("unmute", "Ada")
        self.speak_and_leave("Ada", "hello")
        self.admin("disallow", seen["key"][:6])
        self.player("Ada").finish(1)

    def test_records_past_their_time_are_gone_from_the_files(self):
        self.open("--keep-chat", "4s", "--keep-visits", "1d")
        ada = self.playing("Ada", "--say", "a secret line", "--room", "pals")
        wait_for(lambda: self.files_have("a secret line"), "the line to be stored")
        wait_for(lambda: not self.files_have("a secret line"), "it to go, from the open room too")
        self.assertEqual((self.rows("chat"), len(self.rows("recent"))), ([], 1))
        ada.stop()
        self.playing("Lurker", "--room", "else").stop()
        self.server.stop()

        # Many rows, of which the older half have had their time while the server was stopped.
        now = int(time.time())
        with sqlite3.connect(self.data / "carom.db") as database:
            for age_s, mark in ((90000, "EXPIRED"), (60, "CURRENT")):
                database.executemany("INSERT INTO chat VALUES (?, 'k', 'n', 0, 'R', ?)",
                                     ((now - age_s, mark * (i % 40 + 1)) for i in range(12000)))
        database.close()
        self.open("--keep-chat", "1d", "--keep-visits", 0)
        wait_for(lambda: not any(map(self.files_have, ("EXPIRED", "Lurker", "127.0.0.1"))),
                 "the old rows to go")
        self.assertEqual(len(self.rows("chat", "--limit", 10000)), 10000)

    def test_with_times_of_0_nothing_is_kept_logged_or_announced(self):
        self.open("--keep-chat", 0, "--keep-visits", 0)
        ada = self.playing("Ada", "--say", "a secret line", "--room", "pals", "--seconds", 3)
        ada.finish()
        self.assertEqual((self.rows("chat"), self.rows("recent")), ([], []))
        self.assertFalse(self.files_have("a secret line") or self.files_have("127.0.0.1"))
        self.assertNotIn("secret", self.server.log)
        self.assertNotIn("kept", ada.log)

    def test_a_database_of_format_4_keeps_its_rules_and_its_reservation(self):
        self.data.mkdir()
        shutil.copy(SAMPLES / "database-4.db", self.data / "carom.db")
        self.open("--keep-chat", "36500d", "--keep-visits", "36500d")
        self.assertEqual([[row["name"] for row in self.rows(verb)]
                          for verb in ("bans", "mutes", "allowed", "recent")],
                         [["Pest"], ["Лев"], ["Ada"], ["Pest", "Лев", "Ada"]])
        self.assertEqual([row["text"] for row in self.rows("chat", "pest")], ["boo"])
        (final,), (result,) = self.rows("reservations"), self.rows("results", "--room", "final")
        self.assertEqual(final["players"], [seat["key"] for seat in result["seats"]])
