"""Rooms, results and ratings, by the real server and bots."""
import json
import sqlite3

from harness import Case, wait_for


class Rooms(Case):
    def serve_with_results(self, *arguments):
        server = self.serve("--data-dir", "data", "--http", "127.0.0.1:0", *arguments)
        server.read = lambda path: json.loads(server.get(path)[1])
        return server

    def test_a_host_bot_goes_through_its_list_and_a_bot_with_no_new_flag_plays_along(self):
        server = self.serve_with_results("--score-limit", 1)
        host = self.bot(server.invite, "--room", "PARTY", "--still", 0,
                        "--then", " PONG, Duel:ridge")
        host.wait_for_log("opened the private room")
        guest = self.bot(server.invite, "--room", "PARTY")
        wait_for(lambda: "changed to duel on ridge" in guest.log, "the third match", 90)
        reports = [bot.stop().json() for bot in (host, guest)]
        results = [each for each in server.read("/results") if each["outcome"] == "played"][::-1]
        for seat, report in enumerate(reports):
            self.assertEqual((report["desyncs"], report["resumes"]), (0, 0))
            self.assertEqual(report["matches"], [
                {"mode": "pong", "table": "classic", "won": each["winner"] == seat}
                for each in results])
        self.assertEqual((len(results), server.read("/leaderboard?mode=pong")), (2, []))

    def test_a_forfeit_is_listed_and_rated_and_the_ratings_can_be_rebuilt(self):
        server = self.serve_with_results("--score-limit", 99)
        stayer = self.bot(server.invite, "--name", '<Ada> "1"')
        server.wait_for_log("<Ada>")
        leaver = self.bot(server.invite, "--name", "Ben", "--seconds", 6)
        leaver.finish()
        board = wait_for(lambda: server.read("/leaderboard?mode=pong"), "the ratings")
        self.assertEqual([(row["name"], round(row["rating"]), round(row["deviation"]),
                           row["matches"]) for row in board],
                         [('<Ada> "1"', 1662, 290, 1), ("Ben", 1338, 290, 1)])
        (result,) = server.read("/results?limit=1&mode=pong")
        self.assertEqual([result["outcome"], result["winner"]], ["forfeit", 0])
        self.assertEqual([(seat["name"], seat["left"]) for seat in result["seats"]],
                         [('<Ada> "1"', False), ("Ben", True)])
        self.assertLess(result["seats"][1]["bot_share"], 0.5)
        self.assertNotIn(result, server.read("/results?before=" + result["match_id"]))
        self.assertEqual(server.read("/results?mode=duel"), [])
        self.assertEqual(server.read("/high-scores?table=orchard"), [])
        self.assertTrue(stayer.stop().json()["matches"][-1]["won"])

        check = ("carom-server", "ratings", "--data-dir", "data")
        self.start(*check).finish()
        self.assertRegex(self.start(*check, "--rebuild").finish(1).log,
                         "using the data folder .*; stop it first")
        server.stop()
        with sqlite3.connect(self.folder / "data/carom.db") as database:
            database.execute("UPDATE ratings SET rating = 3000 WHERE name = 'Ben'")
        database.close()
        self.assertIn("stored ones that differ: 1", self.start(*check).finish(1).out)
        self.start(*check, "--rebuild").finish()
        self.start(*check).finish()

    def test_a_bad_question_or_list_is_refused_with_its_cause(self):
        server = self.serve_with_results()
        for path, cause in [("/results?limit=many", "limit"), ("/results?before=x", "before"),
                            ("/results?mode=golf", "mode"), ("/leaderboard?mode=golf", "mode"),
                            ("/high-scores?table=%27", "table")]:
            status, text = server.get(path)
            self.assertEqual(status, 400, path)
            self.assertIn(cause, text.decode())
        self.assertIn('no mode "golf"', self.bot(server.invite, "--then", "golf").finish(2).log)
        self.assertIn("no such table", self.bot(server.invite, "--room", "MOON", "--then",
                                                "pong:moon").finish(1).log)
