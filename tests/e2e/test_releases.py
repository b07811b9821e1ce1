"""What was stored with a release, or written against it, works with this one.

record_release.py makes the samples. With CAROM_RELEASE_BIN, the folder of 1.0's programs, those
are run too.
"""
import configparser
import contextlib
import json
import os
import shutil
import socket
import sqlite3
import struct
import unittest

from desktop import DesktopCase
from harness import SAMPLES, Case, wait_for
from record_release import BOARDS, LISTS
from survey import Survey

RELEASE_BIN = os.environ.get("CAROM_RELEASE_BIN")


class ReleaseCase(Case):
    sample = SAMPLES / "release-1.0"

    def setUp(self):
        super().setUp()
        shutil.copytree(self.sample, self.folder, dirs_exist_ok=True)
        self.facts = json.loads((self.folder / "facts.json").read_text())
        self.version = self.start("carom-bot", "--version").finish().out.split()[1]

    def serve_sample(self, *arguments, **variables):
        self.server = self.wait_until_serving(self.start("carom-server", *arguments, **variables))
        return self.server

    def join(self, name, *arguments):
        return self.bot(self.server.address, "--name", name, "--profile", name.lower(),
                        "--password-file", "password", *arguments)

    def assert_holds(self, new, old):
        """Objects may have gained members."""
        if isinstance(old, dict):
            for key, value in old.items():
                self.assert_holds(new[key], value)
        elif isinstance(old, list):
            self.assertEqual(len(new), len(old))
            for pair in zip(new, old):
                self.assert_holds(*pair)
        else:
            self.assertEqual(new, old)


class Stored(ReleaseCase):
    def test_the_key_results_lists_boards_and_replays_of_a_data_folder_are_whole(self):
        server = self.serve_sample("--config", "carom.ini")
        self.assertEqual(server.invite, self.facts["invite"])
        self.assert_holds(json.loads(server.get("/results")[1]), self.facts["results"])
        for verb in self.facts.keys() & LISTS:
            self.assert_holds(self.rows(verb), self.facts[verb])
        for path in self.facts.keys() & BOARDS:
            self.assert_holds(json.loads(server.get(path)[1]), self.facts[path])
        for name in (result["replay"] for result in self.facts["results"]):
            self.assertEqual(server.get("/replays/" + name),
                             (200, (self.sample / "data/replays" / name).read_bytes()))

    def test_the_players_of_a_match_under_way_get_their_seats_and_scores_and_play_on(self):
        self.serve_sample("--config", "carom.ini", "--score-limit", 99)
        players = sorted(self.facts["players"], key=lambda player: player["seat"])
        (room,) = (room for room in self.rows("rooms") if room["code"] == "EVENING")
        self.assertEqual(room["scores"], [player["score"] for player in players])
        self.assertGreater(sum(room["scores"]), 0)

        bots = [self.join(player["name"], "--room", "EVENING", "--still", 0)
                for player in reversed(players)]
        for bot in bots:
            bot.wait_for_log("playing")
        self.assertEqual({row["name"]: row["key"] for row in self.rows("players")},
                         {player["name"]: player["key"] for player in players})
        wait_for(lambda: self.rows("rooms")[-1]["scores"] != room["scores"], "another goal", 60)
        for bot, player in zip(bots, reversed(players)):
            report = bot.stop().json()
            self.assertEqual((report["seat"], report["desyncs"]), (player["seat"], 0))
            self.assertGreaterEqual(report["score"], player["score"])

    def test_every_replay_tells_what_it_did(self):
        for path, facts in self.facts["replays"].items():
            info = self.start("carom-server", "replay", "info", path, "--json").finish().json()
            self.assert_holds(info, facts)


class TableNames(ReleaseCase):
    """1.0's sample has a table named harbor, as a built-in one is now."""

    def stored_table_hashes(self):
        with contextlib.closing(sqlite3.connect(f"file:{self.data}/carom.db?mode=ro",
                                                uri=True)) as database:
            return {f"{value % 2**64:016x}"
                    for (value,) in database.execute("SELECT table_hash FROM rooms")}

    def assert_plays_harbor_from(self, path, room):
        wanted = self.start("carom-server", "check-table", path, "--json").finish().json()["hash"]
        self.assertNotIn(wanted, self.stored_table_hashes())
        self.join(room, "--table", "harbor", "--room", room)
        wait_for(lambda: wanted in self.stored_table_hashes(), f"a room on {path}")

    def test_a_table_keeps_a_name_that_a_newer_built_in_one_has_until_it_is_removed(self):
        self.serve_sample("--config", "carom.ini")
        self.admin("reload")
        self.assert_plays_harbor_from("tables/harbor.json", "FIRST")
        (self.folder / "tables/harbor.json").unlink()
        self.admin("reload")
        self.assert_plays_harbor_from(SAMPLES / "../../shared/tables/harbor.json", "SECOND")


class Profile(ReleaseCase, DesktopCase):
    def test_the_game_shows_its_high_score_and_plays_its_replay(self):
        replay = self.facts["replays"]["ada/own.carom"]
        self.write("ada/settings.ini", f"table = {replay['table']}\n".encode())
        (self.folder / "ada/replays").mkdir()
        shutil.move(self.folder / "ada/own.carom", self.folder / "ada/replays")
        game = self.open_game("--profile", "ada")
        game.follow("High scores")
        game.widget("1. Ada %d" % replay["scores"][0])
        game.follow("Back", "Replays", "Ada")
        game.wait_for_screen("viewer")


class Interface(Case):
    def test_every_flag_route_field_and_metric_is_there_with_its_type(self):
        found = Survey(self).found
        for release in ("1.0", "1.1"):
            facts = json.loads((SAMPLES / f"release-{release}/facts.json").read_text())
            changed = {name: found.get(name, "missing") for name, kind in facts["interface"].items()
                       if name not in found or (kind and found[name] and found[name] != kind)}
            self.assertEqual(changed, {}, release)


class Settings(ReleaseCase):
    def test_every_setting_is_a_key_a_flag_and_a_variable(self):
        config = configparser.ConfigParser()
        config.read(self.folder / "carom.ini", encoding="utf-8")
        values = {key: value.strip('"') for key, value in config["server"].items()}
        flags = [f"--{key}={value}" for key, value in values.items() if value != "false"]
        variables = {"CAROM_" + key.upper().replace("-", "_"): values[key] for key in values}
        for arguments, environment in (([], {"CAROM_CONFIG": "carom.ini"}), (flags, {}),
                                       ([], variables)):
            server = self.serve_sample(*arguments, **environment)
            self.assertEqual(server.invite, self.facts["invite"])
            self.assert_holds(json.loads(server.get("/status")[1]),
                              {"name": "Café Ж", "max_players": 50, "password": True})
            self.assertIn("message", json.loads(server.log.splitlines()[0]))
            server.stop()


class Stored11(Stored):
    sample = SAMPLES / "release-1.1"


class Profile11(Profile):
    sample = Stored11.sample


class Settings11(Settings):
    sample = Stored11.sample


class Peers(ReleaseCase):
    def udp_socket(self):
        udp = socket.socket(type=socket.SOCK_DGRAM)
        self.addCleanup(udp.close)
        udp.bind(("127.0.0.1", 0))
        udp.settimeout(10)
        return udp

    def assert_told(self, bot, server_version, own_version):
        self.assertRegex(bot.finish(1).json()["error"], "version mismatch: the server runs Carom "
                         f"{server_version} .*you run {own_version}")

    def test_its_client_gets_this_servers_version_in_the_form_that_it_reads(self):
        request, old_reply = (bytes.fromhex(self.facts["query"][k]) for k in ("request", "reply"))
        udp = self.udp_socket()
        udp.sendto(request, ("127.0.0.1", self.serve().port))
        reply = udp.recv(2048)
        self.assertEqual(reply[:12], old_reply[:12])
        self.assertNotEqual(*(struct.unpack_from("<HQ", each, 16) for each in (reply, old_reply)))
        self.assertEqual(reply[38:38 + reply[37]].decode(), self.version)

    def test_this_client_names_both_versions_to_the_player_of_its_server(self):
        udp = self.udp_socket()
        bot = self.bot("127.0.0.1:%d" % udp.getsockname()[1])
        request, sender = udp.recvfrom(2048)
        old_request, reply = (bytes.fromhex(self.facts["query"][k]) for k in ("request", "reply"))
        self.assertEqual(request[:8] + request[12:], old_request[:8] + old_request[12:])
        udp.sendto(reply[:8] + request[8:12] + reply[12:], sender)
        self.assert_told(bot, self.facts["version"], self.version)

    @unittest.skipUnless(RELEASE_BIN, "CAROM_RELEASE_BIN is not set")
    def test_the_real_programs_name_both_versions_either_way_round(self):
        old_server = self.wait_until_serving(self.start(
            f"{RELEASE_BIN}/carom-server", "--bind=127.0.0.1", "--port=0", "--data-dir=none"))
        self.assert_told(self.bot(old_server.invite), self.facts["version"], self.version)
        old_bot = self.start(f"{RELEASE_BIN}/carom-bot", self.serve().invite, "--json")
        self.assert_told(old_bot, self.version, self.facts["version"])
