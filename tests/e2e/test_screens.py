"""The ways through the game's screens, each from the title."""
import shutil

from desktop import DesktopCase
from harness import SAMPLES, wait_for


class Screens(DesktopCase):
    def start_mode(self, mode, steps):
        game = self.open_game()
        game.press("Return")
        game.wait_for_screen("play")
        game.press("Down", *["Right"] * steps, "Up")
        game.widget("Mode: " + mode)
        game.press("Return")
        game.wait_for_ticks(10)
        return game

    def assert_flippers_and_plunger_work(self, game):
        game.wait_for_ticks(175)
        game.do("keydown", "Right", "keydown", "space")
        wait_for(lambda: game.flippers()[1] > 0.5, "the flipper to rise")
        game.wait_for_ticks(30)
        game.do("keyup", "space")
        wait_for(lambda: game.events("serve"), "the launch")

    def test_pong_is_two_presses_away_and_its_replay_can_be_kept_and_watched(self):
        game = self.open_game("--profile", "profile")
        game.press("Return", "Return")
        wait_for(lambda: game.events("serve"), "the serve")
        game.wait_for_ticks(20)
        game.press("F5", "Escape")
        (replay,) = wait_for(lambda: list(self.folder.glob("profile/replays/*.carom")), "the file")
        self.start("carom-server", "replay", "verify", replay).finish()
        game.follow("Leave", "Back", "Replays", "Player 0")
        game.wait_for_screen("viewer")
        game.press(*["Escape"] * 4)
        game.program.finish()

    def test_pinball(self):
        self.assert_flippers_and_plunger_work(self.start_mode("Pinball", 1))

    def test_duel(self):
        self.assert_flippers_and_plunger_work(self.start_mode("Duel", 2))

    def test_arena(self):
        game = self.start_mode("Arena", 3)
        first = game.lines("tick")[-1].split()[2]
        game.do("keydown", "Left")
        wait_for(lambda: game.lines("tick")[-1].split()[2] != first, "the paddle to move")

    def test_two_at_one_machine_each_have_their_keys(self):
        game = self.open_game()
        game.follow("Play", "Players: One", "Start")
        wait_for(lambda: len(game.paddle("second")) > 45, "the second player")
        game.do("keydown", "w", "keydown", "Down")
        wait_for(lambda: min(game.paddle().values()) < 100, "the first paddle to rise")
        wait_for(lambda: max(game.paddle("second").values()) > 500, "the second to fall")

    def test_a_friend_joins_a_host_by_the_clipboard_and_they_chat_and_mute(self):
        host = self.open_game("--profile", self.profile("host", "name = Zoë"))
        host.follow("Host a game", "Start hosting")
        host.wait_for_screen("invite")
        host.press("Return")
        friend = self.open_game("--name", "Дмитрий")
        friend.press("ctrl+v")
        friend.widget("Invite: carom://127.0.0.1:")
        friend.press("Return")
        friend.wait_for_ticks(10)
        host.wait_for_screen("lobby")

        friend.wait_for_screen("lobby")
        friend.press("t")
        friend.wait_for_screen("chat")
        friend.type("hello")
        friend.widget("Say: hello")
        friend.press("Return")
        host.press("Escape")
        host.follow("Mute someone", "Mute Дмитрий: off")
        host.widget("Mute Дмитрий: on")
        host.follow("Back", "End the game")
        friend.widget("Try again")
        friend.program.wait_for_log("the host has ended the game")

    def test_a_server_on_the_lan_lists_its_rooms_and_is_remembered(self):
        server = self.serve("--name", "Den", "--password-file", self.write("word", b"sesame\n"))
        self.bot(server.invite, "--password-file", "word")
        server.wait_for_log("joined room")
        game = self.open_game("--name", "Ada", CAROM_DISCOVER=server.address)
        game.follow("Join a game", "Look on the LAN", "Den")
        game.widget("Password")
        game.type("sesame")
        game.press("Return")
        game.follow("Watch")
        server.wait_for_log("Ada")
        game.follow("Menu", "Leave", "Play")
        game.wait_for_ticks(10)
        game.follow("Menu", "Leave", "Back", "Back")
        game.wait_for_screen("join")
        game.widget("Den")

    def test_a_result_offers_a_rematch_and_a_way_out(self):
        server = self.serve("--score-limit", 1)
        game = self.open_game(server.invite)
        game.wait_for_ticks(1)
        game.do("keydown", "Up")
        game.follow("Rematch")
        game.wait_for_screen("match")
        game.do("keydown", "Down")
        game.follow("Leave")
        game.wait_for_screen("title")

    def test_a_refusal_is_shown_and_logged_and_fails_the_program(self):
        game = self.open_game(self.serve().address + "/gone")
        game.widget("Try again")
        self.assertIn("no such room", game.program.log)
        game.program.process.terminate()
        game.program.finish(1)

    def test_a_rebound_key_is_kept_and_so_is_a_bad_line(self):
        profile = self.profile("profile", "volume = loud", "# mine")
        game = self.open_game("--profile", profile)
        game.follow("Settings", "Keys and buttons", "W")
        game.press("i")
        game.widget("I")
        self.assertIn("settings.ini, line 2", game.program.stop().log)
        self.assertIn("volume = loud\n# mine\nup-key-1 = I\n",
                      (profile / "settings.ini").read_text())

        game = self.open_game("--profile", profile, "--mode", "pong")
        game.wait_for_ticks(10)
        game.do("keydown", "i")
        wait_for(lambda: min(game.paddle().values()) < 100, "the paddle to rise")

    def test_chat_moves_to_another_key_when_a_control_takes_t(self):
        game = self.open_game(self.serve().invite, "--profile", self.profile("p", "up-key-3 = T"))
        game.wait_for_ticks(10)
        game.press("t", "y")
        game.wait_for_screen("chat")

    def test_a_bad_link_from_the_desktop_opens_the_window(self):
        game = self.open_game("carom://127.0.0.1/pals#cut")
        game.wait_for_screen("title")
        game.program.process.terminate()
        self.assertIn("was the invite cut?", game.program.finish(2).log)

    def test_a_damaged_replay_is_listed_and_the_others_still_play(self):
        replays = self.profile("profile") / "replays"
        replays.mkdir()
        shutil.copy(SAMPLES / "replay-1.carom", replays / "a.carom")
        (replays / "b.carom").write_text("not one")
        game = self.open_game("--profile", "profile")
        game.follow("Replays")
        game.click("b.carom")
        game.press("Down", "Return")
        game.wait_for_screen("viewer")
