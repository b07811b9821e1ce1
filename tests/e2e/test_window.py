"""Playing in a window: what keys and the mouse do, and what happens to the window."""
import os
import pathlib

from desktop import DesktopCase
from harness import SAMPLE_TABLE, SAMPLES, wait_for

FIRST_SEAT = (86, 200, 255)
TEXT = (236, 241, 252)


def cpu_seconds(program):
    fields = pathlib.Path(f"/proc/{program.process.pid}/stat").read_text().rpartition(")")[2]
    return sum(map(int, fields.split()[11:13])) / os.sysconf("SC_CLK_TCK")


class Window(DesktopCase):
    def play(self, *arguments):
        game = self.open_game(*arguments)
        game.wait_for_ticks(45)
        return game

    def test_two_windows_of_one_profile_play_and_a_key_acts_on_the_next_tick(self):
        server = self.serve()
        games = [self.play(server.invite, "--link", "rtt=200", "--name", name)
                 for name in ("Left", "Right")]
        self.assertEqual(len({game.program.log.split()[-1] for game in games}), 1, "one room")
        for game, key, way in zip(games, ("Up", "s"), (-1, 1)):
            game.press(key)
            (pressed,) = wait_for(lambda: game.lines("key"), "the key")
            tick = int(pressed.split()[-1])
            wait_for(lambda: tick + 1 in game.paddle(), "the next tick")
            self.assertGreater((game.paddle()[tick + 1] - game.paddle()[tick]) * way, 4)
        for game in games:
            self.assertNotIn("desync", game.program.stop().log)

    def test_the_mouse_lines_up_with_the_paddle_in_a_window_of_any_shape(self):
        game = self.play("--mode", "pong")
        self.xdotool("windowsize", "--sync", game.window, 700, 780)
        # The table is 800 by 600, and is now drawn at 0.72 with its middle 399 px down.
        for y, expected in ((471, 400), (255, 100)):
            game.point(100, y + 1, "mousemove_relative", "--", 0, -1)
            wait_for(lambda: abs(game.paddle().popitem()[1] - expected) < 4, f"{expected}")
        # A tall window has the table upright, with its middle 250 px across.
        self.xdotool("windowsize", "--sync", game.window, 500, 780)
        game.point(251, 700, "mousemove_relative", "--", -1, 0)
        wait_for(lambda: abs(game.paddle().popitem()[1] - 300) < 4, "the middle")

    def test_a_table_file_plays_at_once_and_a_flipper_is_let_go_with_the_focus(self):
        game = self.play("--table", SAMPLE_TABLE)
        other = self.open_game()
        game.do("keydown", "Left")
        wait_for(lambda: game.flippers()[0] > 0.5, "the flipper to rise")
        self.assertEqual(game.flippers()[1], 0)
        other.do()
        wait_for(lambda: game.flippers()[0] == 0, "the flipper to fall")

    def test_a_screenshot_shows_the_paddle_where_it_is(self):
        game = self.play("--mode", "pong", "--screenshot", "shot.bmp")
        game.do("keydown", "Down")
        wait_for(lambda: max(game.paddle().values()) > 551, "the paddle to reach the bottom")
        game.program.stop()
        self.assertEqual(self.pixel(125, 640), FIRST_SEAT)
        self.assertNotEqual(self.pixel(125, 340), FIRST_SEAT)

    def test_keys_go_by_their_place_and_are_named_by_the_layout(self):
        self.start("setxkbmap", "fr").finish()
        game = self.open_game()
        game.follow("Settings", "Keys and buttons")
        game.widget("Z")
        game.press("Escape", "Escape")
        game.follow("Play", "Start")
        game.wait_for_ticks(10)
        game.do("keydown", 25)  # the key that QWERTY calls W
        wait_for(lambda: min(game.paddle().values()) < 100, "the paddle to rise")

    def test_a_hidden_window_keeps_its_seat_and_mostly_sleeps(self):
        server = self.serve()
        game = self.play(server.invite)
        self.xdotool("windowunmap", "--sync", game.window)
        game.wait_for_ticks(10)
        before = cpu_seconds(game.program)
        game.wait_for_ticks(180)
        self.assertLess(cpu_seconds(game.program) - before, 1, "of the 3 s that a spin takes")
        self.assertNotIn("lost touch", game.program.log)
        self.assertNotIn("left room", server.log)

    def test_no_audio_device_is_no_error(self):
        game = self.start("carom", "--seconds", 0.5, SDL_AUDIODRIVER="none").finish()
        self.assertNotIn("error", game.log)

    def test_no_display_is_said(self):
        self.assertIn("no display", self.start("carom", DISPLAY="").finish(1).log)

    def test_a_click_on_a_replays_timeline_goes_there(self):
        viewer = self.open_game("replay", SAMPLES / "replay-1.carom", "--screenshot", "shot.bmp")
        viewer.press("period")
        viewer.point(655, 660, "click", 1)
        viewer.press("Escape")
        viewer.program.finish()
        self.assertEqual(self.pixel(655, 658), TEXT)
        self.assertNotEqual(self.pixel(135, 658), TEXT)


class SmallScreen(DesktopCase):
    screen_size = "800x600"

    def test_the_window_opens_within_it(self):
        words = self.xdotool("getwindowgeometry", "--shell", self.open_game().window)
        box = {name: int(value) for name, value in (word.split("=") for word in words)}
        self.assertTrue(0 <= box["X"] <= 800 - box["WIDTH"], box)
        self.assertTrue(0 <= box["Y"] <= 600 - box["HEIGHT"], box)
