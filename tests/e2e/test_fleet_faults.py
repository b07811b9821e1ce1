"""A fleet whose front, game servers or API fail. With CAROM_FULL=1 the outages are longer."""
import re
import time

from fleet import IS_FULL, FleetCase
from harness import metrics_of, wait_for


def finished_matches(pods):
    return [match for pod in pods for match in re.findall(r"match (\S+) in room", pod.program.log)]


class Outages(FleetCase):
    def test_a_killed_front_disturbs_no_match_and_gets_each_result_once(self):
        pods = self.start_fleet(3, "--score-limit", 1, capacity=50 if IS_FULL else 2)
        count = 200 if IS_FULL else 4
        crowd = self.bot(self.server.invite, "--count", count, "--still", 0)
        self.places(count)
        brief = self.playing("Brief", "--room", "BRIEF", "--still", 0)
        lonely = self.pod_of(self.places(count + 1)["Brief"])
        self.server.kill()
        killed, before = time.monotonic(), len(finished_matches(pods))
        wait_for(lambda: len(finished_matches(pods)) > before and "match" in lonely.program.log
                 and time.monotonic() - killed >= (30 if IS_FULL else 0), "results", 60)
        # A server that has become empty stays for as long as it has a result.
        brief.stop()
        wait_for(lambda: "stops only when the front has" in lonely.program.log, "its wait", 30)
        self.assertEqual(lonely.state, "Allocated")

        self.start_front("--score-limit", 1)
        self.playing("Late", "--spectate")
        lonely.program.finish()
        reports = crowd.stop().json_lines()
        self.assertEqual({(each["error"], each["resumes"], each["moves"], each["desyncs"])
                          for each in reports}, {(None, 0, 0, 0)})
        for pod in pods:
            pod.program.stop()
        stored = self.rows("results", "--limit", 10000)
        self.assertEqual(sorted(row["match_id"] for row in stored), sorted(finished_matches(pods)))
        self.assertEqual({row["replay"] for row in stored},
                         {path.name for path in (self.data / "replays").iterdir()})
        self.start("carom-server", "ratings", "--data-dir", self.data).finish()
        print(f"{len(stored)} results, each once")

    def test_a_killed_servers_players_are_told_and_put_in_new_rooms(self):
        self.start_fleet(3, capacity=60 if IS_FULL else 2)
        count = 118 if IS_FULL else 2
        crowds = [self.bot(self.server.invite, "--count", 2, "--name", "Ours", "--room", "OURS",
                           "--mode", "duel"),
                  self.bot(self.server.invite, "--count", count, "--name", "Quick")]
        dead = self.pod_of(self.places(count + 2)["Ours 1"])
        dead.program.kill()
        killed = time.monotonic()
        wait_for(lambda: sum(crowd.log.count("your server stopped answering") for crowd in crowds)
                 == count + 2, "everyone to be in a new room", 30)
        print(f"all were in a new room after {time.monotonic() - killed:.1f} s")
        places = self.places(count + 2)
        self.assertEqual(places["Ours 1"], places["Ours 2"])
        self.assertEqual((places["Ours 1"][0], len(set(places.values()))), ("OURS", count // 2 + 1))
        self.assertNotIn(dead.name, {server for _, server in places.values()})
        self.assertEqual({(each["mode"], each["moves"], each["error"])
                          for each in crowds[0].stop().json_lines()}, {("duel", 1, None)})

    def test_a_player_who_waits_outlasts_a_restart_of_the_front(self):
        self.start_front()
        player = self.player("Ada")
        player.wait_for_log("every server is full")
        self.server.stop()
        self.start_front()
        self.add_server()
        player.wait_for_log("playing pong")


class Api(FleetCase):
    def calls(self, kind):
        return [(name, when) for each, name, when in self.cluster.calls if each == kind]

    def test_an_allocation_is_tried_again_after_a_conflict_and_as_late_as_throttling_asks(self):
        self.start_fleet(1)
        self.cluster.faults["allocate"] = ["conflict", "throttled", "unallocated"]
        player = self.playing("Ada")
        calls = self.calls("allocate")
        self.assertEqual([name for name, _ in calls],
                         ["conflict", "throttled", "unallocated", None])
        self.assertGreaterEqual(calls[2][1] - calls[1][1], 1)
        self.assertNotIn("full", player.log)
        self.assertIn("status 500: could not update the selected GameServer", self.server.log)
        self.assertEqual(metrics_of(self.server)["fleet_api_failures_total"], 2)

    def test_an_expired_token_is_read_again(self):
        self.start_fleet(1)
        self.cluster.token = "second"
        player = self.player("Ada")
        self.server.wait_for_log("status 401: Unauthorized")
        self.cluster.renew_token("second")
        player.wait_for_log("playing pong")

    def test_a_dropped_watch_goes_on_from_its_version_and_an_expired_one_lists_again(self):
        self.cluster.faults["list"] = ["forbidden"]
        (first,) = self.start_fleet(1)
        self.assertIn("is forbidden", self.server.log)
        self.cluster.drop_watch()
        self.add_server()
        wait_for(lambda: self.states() == ["ready"] * 2, "the second server")
        self.assertEqual(len(self.calls("list")), 2)
        self.cluster.faults["watch"] = ["expired"]
        self.cluster.drop_watch()
        first.program.stop()
        wait_for(lambda: self.states() == ["ready"] and len(self.calls("list")) == 3, "a new list")

    def test_an_api_with_another_certificate_gets_no_token(self):
        self.start("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=other",
                   "-keyout", "other.key", "-out", self.cluster.account / "ca.crt").finish()
        self.start_front().wait_for_log("its certificate is refused")
        self.assertEqual(self.cluster.calls, [])
