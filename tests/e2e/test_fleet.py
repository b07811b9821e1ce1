"""A fleet looks like one server to its players and its operator."""
import collections
import json

from fleet import FleetCase
from harness import fetch, metrics_of, wait_for


class Players(FleetCase):
    def test_quick_matches_and_codes_are_packed_onto_as_few_servers_as_fit(self):
        self.start_fleet(3, capacity=5)
        crowds = [self.bot(self.server.invite, "--count", 12, "--name", "Quick"),
                  self.bot(self.server.invite, "--count", 2, "--name", "Ours", "--room", "OURS"),
                  self.bot(self.server.invite, "--count", 2, "--name", "Mine", "--room", "mine",
                           "--mode", "duel")]
        places = self.places(16)
        self.assertEqual(set(collections.Counter(places.values()).values()), {2})
        self.assertEqual(sorted(row["rooms"] for row in self.rows("servers")), [0, 3, 5])
        self.assertEqual((places["Ours 2"][0], places["Mine 1"][0]), ("OURS", "MINE"))

        status = json.loads(self.server.get("/status")[1])
        self.assertEqual((status["players"], status["rooms"], len(status["public_rooms"])),
                         (16, 8, 6))
        metrics = metrics_of(self.server)
        self.assertEqual([metrics[name] for name in ("players", "fleet_players", "fleet_rooms",
                                                     'fleet_servers{state="allocated"}')],
                         [0, 16, 8, 2])
        self.assertEqual(
            self.start("carom-server", "status", self.server.address, "--json").finish().json()[
                "players"], 16)
        watcher = self.playing("Watcher", "--spectate", "--room", "MINE")
        self.assertEqual([watcher.stop().json()[key] for key in ("role", "mode")],
                         ["spectator", "duel"])
        self.assertIn(f"others join with carom://{self.server.address}/MINE#", crowds[2].log)
        for report in (report for crowd in crowds for report in crowd.stop().json_lines()):
            self.assertEqual((report["error"], report["desyncs"], report["role"]),
                             (None, 0, "player"))

    def test_a_stream_of_newcomers_is_admitted_and_leaves_nothing_behind(self):
        self.start_fleet(1, capacity=1000)
        self.start("carom-crowd", self.server.address, 100, 100).finish(patience_s=60)
        self.assertGreaterEqual(metrics_of(self.server)["fleet_referrals_total"], 100)
        self.assertLess(metrics_of(self.server)["fleet_allocations_total"], 100)
        wait_for(lambda: len(self.rows("recent", "--limit", 200)) == 100 and not self.rows("rooms"),
                 "all to be on record, and gone")

    def test_with_no_free_server_a_player_is_told_and_gets_in_when_one_is_ready(self):
        self.start_fleet(1, capacity=1)
        self.playing("First", "--room", "TAKEN")
        waiting = [self.player(name, "--room", "LATER") for name in ("Ada", "Ben")]
        for player in waiting:
            player.wait_for_log("every server is full; waiting")
        self.assertEqual(metrics_of(self.server)["fleet_waiting_rooms"], 1)
        self.assertIn("every server was still full",
                      self.player("Hasty", "--seconds", 1).finish(1).json()["error"])
        self.add_server()
        places = self.places(3)
        self.assertEqual([places["Ada"], places["Ben"]], [("LATER", "carom-2")] * 2)

    def test_only_the_front_lets_anyone_in_and_only_listed_servers_report(self):
        (pod,) = self.start_fleet(1, "--password", "secret")
        for words, error in (
                ((), "needs a password"),
                (("--password-file", self.write("word", b"secret"), "--table", "nosuch"),
                 "no such mode or table"),
                (("--password-file", "word", "--spectate", "--room", "NONE"), "no such room")):
            self.assertIn(error, self.player("Ada", *words).finish(1).json()["error"])
        self.assertIn("join with the fleet's own invite",
                      self.player("Ada", address=f"127.0.0.1:{pod.port}").finish(1).log)
        self.assertEqual(pod.rooms, [])
        self.playing("Ada", "--password-file", "word")

        stranger = self.add_server()
        stranger.port = None
        stranger.program.wait_for_log("Agones lists no game server of its fleet with this key")
        self.assertEqual(fetch(f"http://127.0.0.1:{self.fleet_port}/report", "POST")[0], 403)
        self.assertEqual(len(self.states()), 1)

    def test_settings_that_make_no_fleet_are_refused_by_name(self):
        for words, variables, error in (
                (["--front"], {}, "KUBERNETES_SERVICE_HOST"),
                (["--front", "--service-account-dir", "none"], self.cluster.variables,
                 "service account: cannot read none/namespace"),
                (["--front", "--agones"], {}, "--agones is for a fleet's game servers"),
                (["--front", "--data-dir", "none"], {}, "--front needs a data folder"),
                (["--front-url", "http://127.0.0.1:1"], {}, "--front-url needs --agones")):
            self.assertIn(error, self.start("carom-server", "--bind", "127.0.0.1", "--port", 0,
                                            "--fleet-port", 0, *words, **variables).finish(1).log)


class Operator(FleetCase):
    def test_admin_sees_and_acts_on_every_server(self):
        settings = self.write("carom.ini", b"motd = Welcome")
        self.start_fleet(2, "--config", settings, capacity=1)
        ada, ben = (self.playing(name, "--room", name + "ROOM", "--say", "I am " + name)
                    for name in ("Ada", "Ben"))
        places = self.places(2)
        self.assertNotEqual(places["Ada"][1], places["Ben"][1])
        wait_for(lambda: {row["text"] for row in self.rows("chat")} == {"I am Ada", "I am Ben"},
                 "the chat")
        self.assertEqual(self.admin("say", "Last orders").out, "told 2\n")
        settings.write_text("motd = Good night")
        self.admin("reload")
        for player in ada, ben:
            for text in "Welcome", "Last orders", "Good night":
                player.wait_for_log("the server says: " + text)

        self.playing("Cy", "--room", "BENROOM").stop()
        wait_for(lambda: self.rows("recent", "Cy"), "the visit")
        self.admin("mute", "Cy", "--reason", "too loud")
        self.assertIn("1 removed", self.admin("ban", "Ada", "--reason", "cheating").out)
        self.assertIn("you are banned from this server: cheating", ada.finish(1, 5).log)
        self.assertIn("cheating", self.player("Ada").finish(1).log)
        self.admin("say", "After the mute")
        ben.wait_for_log("After the mute")
        self.playing("Cy", "--room", "BENROOM", "--say", "Hey").wait_for_log("muted: too loud")
        self.admin("kick", "Ben")
        self.assertIn("the operator has removed you", ben.finish(1).log)
        self.assertIn("give `admin ban` to its front", self.start(
            "carom-server", "admin", "ban", "Cy", "--data-dir", places["Ben"][1]).finish(1).log)

    def test_a_reserved_room_is_rated_and_its_result_and_replay_reach_the_front(self):
        self.start_fleet(1)
        visitors = [self.playing(name, "--room", "MEET") for name in ("Ada", "Ben")]
        self.places(2)
        self.assertIn("in use", self.admin("open", "MEET", "--mode", "pong", status=1).log)
        invite = self.admin("open", "FINAL", "--mode", "pong", "--score-limit", 1, "--players",
                            "Ada,Ben").out.strip()
        self.admin("close", "MEET")
        for visitor in visitors:
            self.assertIn("the operator has closed this room", visitor.finish(1).log)
        other = self.playing("Cy", address=invite)
        ada = self.player("Ada", address=invite)
        self.player("Ben", "--still", 0, address=invite)
        wait_for(lambda: "the result is saved" in ada.log, "the result", 60)
        self.assertEqual(other.stop().json()["role"], "spectator")

        result = self.rows("results", "--room", "FINAL")[-1]
        self.assertIn(result["match_id"], ada.log)
        board = json.loads(self.server.get("/leaderboard?mode=pong")[1])
        self.assertEqual({row["name"] for row in board}, {"Ada", "Ben"})
        replay = self.write("got.carom", self.server.get("/replays/" + result["replay"])[1])
        self.start("carom-server", "replay", "verify", replay).finish()

    def test_an_upgrade_drains_the_old_server_and_its_room_moves_after_its_match(self):
        (old,) = self.start_fleet(1, "--score-limit", 1)
        players = [self.playing("Ada", "--room", "STAY", "--table", "gauntlet"),
                   self.playing("Ben", "--room", "STAY", "--still", 0)]
        wait_for(lambda: [row["phase"] for row in self.rows("rooms")] == ["play"], "the match")
        old.labels["carom/outdated"] = "true"
        wait_for(lambda: self.states() == ["outdated"], "the label")
        self.add_server()
        wait_for(lambda: self.states()[-1:] in (["ready"], ["allocated"]), "the new server")
        self.playing("Cy")
        for player in players:
            wait_for(lambda: "your server is being replaced" in player.log, "the move", 60)
        old.program.finish()
        self.assertEqual(old.state, "Shutdown")
        places = self.places(3)
        self.assertEqual({server for _, server in places.values()}, {"carom-2"})
        self.assertIn({"code": "STAY", "table": "gauntlet", "players": ["Ada", "Ben"]},
                      [{"code": row["code"], "table": row["table"],
                        "players": sorted(filter(None, row["players"]))}
                       for row in self.rows("rooms")])
        self.assertEqual(self.rows("results", "--room", "STAY")[-1]["outcome"], "played")
        self.assertEqual(players[0].log.count("Chat here is logged"), 1)
        self.assertEqual([player.stop().json()["moves"] for player in players], [1, 1])
