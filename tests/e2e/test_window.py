"""The game in real windows under Xvfb, with real key and mouse events."""
import struct

from harness import SAMPLE_TABLE, SAMPLES, Case, wait_for

FIRST_SEAT = (255, 200, 86)  # its colour, blue first
TEXT = (252, 241, 236)


class Window(Case):
    def setUp(self):
        super().setUp()
        display = self.start("Xvfb", "-displayfd", 1, "-screen", 0, "1280x800x24", "-nolisten",
                             "tcp", "-noreset")
        self.addCleanup(display.stop)
        self.environment["DISPLAY"] = ":" + wait_for(lambda: display.out.strip(), "the display")
        self.environment.update(SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0")
        # X11 and D-Bus keep allocations of their own past the program's end.
        self.environment["ASAN_OPTIONS"] = "abort_on_error=1:detect_leaks=0"

    def xdotool(self, *arguments):
        return self.start("xdotool", *arguments).finish().out.split()

    def open_game(self, *arguments):
        inputs = self.folder / f"inputs-{self.started}"
        game = self.start("carom", "--input-log", inputs, *arguments)
        game.lines = lambda: [line.split() for line in inputs.read_text().split("\n")[:-1]]
        game.paddle = lambda: {int(w[1]): float(w[4]) for w in game.lines() if w[0] == "tick"}
        wait_for(lambda: inputs.exists() and len(game.paddle()) > 45, "play to start")
        (game.window,) = self.xdotool("search", "--onlyvisible", "--pid", game.process.pid)
        return game

    def pixel(self, x, y):
        picture = (self.folder / "shot.bmp").read_bytes()
        (start,) = struct.unpack_from("<I", picture, 10)
        self.assertEqual(struct.unpack_from("<ii", picture, 18), (960, 720))
        at = start + 3 * ((719 - y) * 960 + x)
        return tuple(picture[at:at + 3])

    def press(self, game, key):
        self.xdotool("windowfocus", "--sync", game.window, "key", key)

    def test_two_windows_of_one_profile_play_and_a_key_acts_on_the_next_tick(self):
        server = self.serve()
        games = [self.open_game(server.invite, "--link", "rtt=200", "--name", name)
                 for name in ("Left", "Right")]
        self.assertEqual(len({game.log.split()[-1] for game in games}), 1, "one room")
        for game, key, way in zip(games, ("Up", "s"), (-1, 1)):
            self.press(game, key)
            (pressed,) = wait_for(lambda: [w for w in game.lines() if w[0] == "key"], "the key")
            tick = int(pressed[-1])
            wait_for(lambda: tick + 1 in game.paddle(), "the next tick")
            self.assertGreater((game.paddle()[tick + 1] - game.paddle()[tick]) * way, 4)
        for game in games:
            self.press(game, "Escape")
            self.assertNotIn("desync", game.finish().log)

    def test_offline_the_mouse_moves_the_paddle_and_a_screenshot_shows_it(self):
        game = self.open_game("--screenshot", "shot.bmp")
        for y in (690, 700):
            self.xdotool("mousemove", "--window", game.window, 300, y)
        wait_for(lambda: max(game.paddle().values()) > 551, "the paddle to reach the bottom")
        game.stop()
        self.assertEqual(self.pixel(121, 620), FIRST_SEAT)

    def test_a_table_file_plays_at_once_and_a_key_raises_a_flipper(self):
        game = self.open_game("--table", SAMPLE_TABLE, "--screenshot", "shot.bmp")
        self.xdotool("windowfocus", "--sync", game.window, "keydown", "Left")
        (pressed,) = wait_for(lambda: [w for w in game.lines() if w[0] == "key"], "the key")
        wait_for(lambda: int(pressed[-1]) + 20 in game.paddle(), "the flipper to rise")
        game.stop()
        raised, mirror_image = self.pixel(430, 575), self.pixel(503, 575)
        self.assertEqual((raised, mirror_image[0] < 100), (FIRST_SEAT, True))

    def test_a_refusal_is_reported_and_fails_the_program(self):
        game = self.start("carom", self.serve().address + "/gone")
        game.wait_for_log("no such room")
        game.process.terminate()
        game.finish(1)

    def test_no_display_is_said(self):
        self.assertIn("no display", self.start("carom", DISPLAY="").finish(1).log)

    def test_f5_keeps_a_replay_and_offline_results_have_a_database(self):
        game = self.open_game("--profile", "profile")
        wait_for(lambda: len(game.paddle()) > 220, "some play")
        self.press(game, "F5")
        (replay,) = wait_for(lambda: list(self.folder.glob("profile/replays/*.carom")), "the file")
        self.start("carom-server", "replay", "verify", replay).finish()
        self.assertTrue((self.folder / "profile/scores.db").exists())

    def test_a_click_on_a_replays_timeline_goes_there(self):
        viewer = self.start("carom", "replay", SAMPLES / "replay-1.carom", "--screenshot",
                            "shot.bmp")
        (viewer.window,) = self.xdotool("search", "--sync", "--onlyvisible", "--pid",
                                        viewer.process.pid)
        self.press(viewer, "period")
        self.xdotool("mousemove", "--window", viewer.window, 655, 668, "click", 1)
        self.press(viewer, "Escape")
        viewer.finish()
        self.assertEqual(self.pixel(655, 671), TEXT)
        self.assertNotEqual(self.pixel(135, 671), TEXT)
