"""A player in a window, who is also a moderator, on a fleet."""
from desktop import DesktopCase
from fleet import FleetCase
from harness import wait_for


class Window(FleetCase, DesktopCase):
    def test_a_moderator_bans_through_a_game_server_and_is_moved_when_it_dies(self):
        settings = self.write("carom.ini", b"")
        self.start_fleet(2, "--config", settings)
        game = self.open_game(self.server.invite, "--name", "Mod", "--room", "OURS")
        game.wait_for_screen("lobby")
        pest = self.playing("Pest", "--room", "OURS")
        pod = self.pod_of(self.places(2)["Mod"])
        key = next(row["key"] for row in self.rows("players") if row["name"] == "Mod")
        settings.write_text("moderators = " + key)
        self.admin("reload")
        game.follow("Pest", "Ban for good", "Yes, for good")
        self.assertIn("you are banned from this server: by the moderator Mod", pest.finish(1).log)
        self.assertEqual([(row["name"], row["by"]) for row in self.rows("bans")], [("Pest", key)])

        pod.program.kill()
        game.program.wait_for_log("your server stopped answering")
        game.wait_for_screen("lobby")
        game.follow("Invite")
        wait_for(lambda: f"carom://{self.server.address}/OURS#" in str(game.labels()), "the invite")
