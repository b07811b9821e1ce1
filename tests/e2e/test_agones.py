"""The server's life under Agones, against a stand-in for its sidecar."""
import json
import os
import pathlib
import subprocess
import unittest

from harness import Case, read_hashes, wait_for
from sidecar import Sidecar

REPLIES = pathlib.Path(os.environ.get("CAROM_REFERENCE_DATA", "/nonexistent")) / "agones-sdk.json"


def is_within(part, whole):
    if isinstance(part, dict):
        return all(key in whole and is_within(value, whole[key]) for key, value in part.items())
    return part == whole


class Link(unittest.TestCase):
    def link(self, status):
        script = pathlib.Path(__file__).parents[2] / "docker/agones/matchmaker/link.jq"
        done = subprocess.run(["jq", "-r", "--arg", "room", "K7QD", "-f", script], text=True,
                              input=json.dumps({"status": status}), capture_output=True)
        return done.returncode, done.stdout + done.stderr

    def test_an_allocation_becomes_a_link(self):
        self.assertEqual(self.link({
            "state": "Allocated", "address": "192.0.2.7", "ports": [{"port": 7001}],
            "metadata": {"annotations": {"agones.dev/sdk-key-fingerprint": "abc"}},
        }), (0, "http://192.0.2.7:7001/#K7QD/abc\n"))

    def test_no_free_server_is_said_so(self):
        self.assertEqual(self.link({"state": "UnAllocated"}),
                         (1, "no server is free (UnAllocated)\n"))


class Agones(Case):
    def setUp(self):
        super().setUp()
        self.sidecar = Sidecar(self)

    def serve_allocated(self, *arguments, is_late=False):
        if not is_late:
            self.sidecar.start()
        server = self.serve("--agones", *arguments,
                            AGONES_SDK_HTTP_PORT=str(self.sidecar.server_port))
        if is_late:
            server.wait_for_log("waiting for the Agones sidecar")
            self.sidecar.start()
        wait_for(lambda: self.sidecar.state == "Ready", "it to be ready")
        return server

    def invite(self, server, room):
        return f"carom://{server.address}/{room}#" + self.sidecar.annotations[
            "agones.dev/sdk-key-fingerprint"]

    @unittest.skipUnless(REPLIES.exists(), "CAROM_REFERENCE_DATA has no agones-sdk.json")
    def test_the_stand_in_answers_as_the_real_one_did(self):
        real = json.loads(REPLIES.read_text())
        watched = real["watch"]["first_line"]["result"]
        self.assertTrue(is_within(self.sidecar.game_server(), watched))
        for each in real["exchanges"]:
            status, reply = self.sidecar.answer(each["method"], each["path"], each["body"])
            self.assertEqual(status, each["status"], each)
            self.assertTrue(is_within(reply, each["reply"]) if each["path"] == "/gameserver"
                            else reply == each["reply"], each)

    def test_an_allocation_yields_an_invite_and_the_server_stops_when_its_room_is_over(self):
        server = self.serve_allocated(is_late=True)
        self.assertEqual(self.sidecar.calls[:2], ["/metadata/annotation", "/ready"])
        stranger = self.bot(server.invite, "--room", "OTHER")
        wait_for(lambda: self.sidecar.watches == 1, "the watch")
        self.sidecar.drop_watch()
        player = self.bot(self.invite(server, "K7QD"), "--mode", "duel")
        wait_for(lambda: self.sidecar.watches == 2, "the watch to be opened again")
        self.sidecar.allocate("k7qd")
        player.wait_for_log("opened the private room K7QD")
        self.assertIn("no such room: OTHER", stranger.finish(1).log)
        self.assertEqual(self.sidecar.rooms, ["k7qd"])
        self.assertEqual(player.stop().json()["mode"], "duel")
        server.finish()
        self.assertEqual((self.sidecar.rooms, self.sidecar.state), ([], "Shutdown"))
        self.assertGreater(self.sidecar.calls.count("/health"), 3)

    def test_unclaimed_rooms_are_given_back_and_a_late_one_is_seen_before_stopping(self):
        server = self.serve_allocated("--claim-seconds", 3)
        self.sidecar.allocate("NOBODY", "no code")
        wait_for(lambda: not self.sidecar.rooms, "both to be given back")
        wait_for(lambda: self.sidecar.labels, "it to turn allocations away")
        self.assertEqual(self.sidecar.labels, {"agones.dev/sdk-draining": "true"})
        self.sidecar.is_mute = True
        self.sidecar.allocate("LATE")
        wait_for(lambda: "/v1beta1/lists/rooms" in self.sidecar.calls, "a last look")
        self.bot(self.invite(server, "LATE")).wait_for_log("opened the private room")
        self.assertEqual(self.sidecar.state, "Allocated")
        server.stop()
        self.assertEqual(self.sidecar.state, "Shutdown")

    def test_a_refused_join_spoils_no_invite_and_a_drain_is_published(self):
        server = self.serve_allocated("--drain-seconds", 60)
        self.sidecar.allocate("K7QD")
        self.bot(self.invite(server, "K7QD"), "--table", "nosuch").finish(1)
        calls = len(self.sidecar.calls)
        wait_for(lambda: len(self.sidecar.calls) > calls + 1, "it to look at its rooms")
        hashes = self.folder / "hashes"
        self.bot(self.invite(server, "K7QD"), "--hash-log", hashes)
        wait_for(lambda: len(read_hashes(hashes)) > 200, "play")
        server.process.terminate()
        wait_for(lambda: self.sidecar.labels == {"agones.dev/sdk-draining": "true"}, "the label")
