"""The game in real windows under Xvfb, worked with real key and mouse events."""
import collections
import struct

from harness import PATIENCE_S, Case, wait_for

Widget = collections.namedtuple("Widget", "has_focus x y label")


class Game:
    """A running carom, and what its --input-log says that it shows."""

    def __init__(self, case, program, log_path):
        self.case, self.program, self.log_path = case, program, log_path
        wait_for(lambda: self.screen()[0], "the first screen")
        (self.window,) = case.xdotool("search", "--sync", "--onlyvisible", "--pid",
                                      program.process.pid)

    def lines(self, kind):
        text = self.log_path.read_text() if self.log_path.exists() else ""
        return [line[len(kind) + 1:] for line in text.split("\n")[:-1]
                if line.startswith(kind + " ")]

    def screen(self):
        """Its name and its widgets."""
        name, *widgets = (self.lines("screen") or [""])[-1].split("\t")
        parts = [widget.split(" ", 3) for widget in widgets]
        return name, [Widget(mark == "*", x, y, label) for mark, x, y, label in parts]

    def labels(self):
        name, widgets = self.screen()
        return name, [widget.label for widget in widgets]

    def wait_for_screen(self, name):
        wait_for(lambda: self.screen()[0] == name, f"the screen {name}")

    def widget(self, start, patience_s=PATIENCE_S):
        return wait_for(lambda: [w for w in self.screen()[1] if w.label.startswith(start)],
                        f"the widget {start!r}", patience_s)[0]

    def paddle(self, player="tick"):
        """How far down it is, by tick."""
        return {int(words[0]): float(words[3]) for words in map(str.split, self.lines(player))}

    def flippers(self):
        """Their angles just now."""
        return [abs(float(angle)) for angle in self.lines("tick")[-1].split()[5:]]

    def events(self, kind):
        return [line for line in self.lines("event") if line.endswith(kind)]

    def wait_for_ticks(self, count):
        end = len(self.lines("tick")) + count
        wait_for(lambda: len(self.lines("tick")) >= end, f"{count} ticks")

    def do(self, *commands):
        self.case.xdotool("windowraise", self.window, "windowfocus", "--sync", self.window,
                          *commands)

    def press(self, *keys):
        self.do("key", *keys)

    def type(self, text):
        self.do("type", text)

    def point(self, x, y, *commands):
        self.do("mousemove", "--window", self.window, x, y, *commands)

    def click(self, label):
        widget = self.widget(label)
        self.point(widget.x, widget.y, "click", 1)

    def follow(self, *labels):
        """Clicks each, and waits for that to have had its effect before the next."""
        for label in labels:
            self.widget(label)
            before = self.labels()
            self.click(label)
            wait_for(lambda: self.labels() != before, f"{label!r} to act")


class DesktopCase(Case):
    screen_size = "1280x800"

    def setUp(self):
        super().setUp()
        display = self.start("Xvfb", "-displayfd", 1, "-screen", 0, self.screen_size + "x24",
                             "-nolisten", "tcp", "-noreset")
        self.addCleanup(display.stop)
        self.environment.update(
            DISPLAY=":" + wait_for(lambda: display.out.strip(), "the display"),
            SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0",
            SDL_AUDIODRIVER="dummy", CAROM_DISCOVER="127.0.0.1:9", LC_ALL="C.UTF-8",
            # X11 and D-Bus keep allocations of their own past the program's end.
            ASAN_OPTIONS="abort_on_error=1:detect_leaks=0")

    def xdotool(self, *arguments):
        return self.start("xdotool", *arguments).finish().out.split()

    def profile(self, name, *settings):
        """A folder whose settings keep a hosted game on loopback."""
        folder = self.folder / name
        folder.mkdir()
        (folder / "settings.ini").write_text(
            "".join(line + "\n" for line in ("host-address = 127.0.0.1:0", *settings)))
        return folder

    def open_game(self, *arguments, **variables):
        log_path = self.folder / f"inputs-{self.started}"
        return Game(self, self.start("carom", *arguments, "--input-log", log_path, **variables),
                    log_path)

    def pixel(self, x, y):
        """Of shot.bmp: red, green and blue."""
        picture = (self.folder / "shot.bmp").read_bytes()
        (start,) = struct.unpack_from("<I", picture, 10)
        self.assertEqual(struct.unpack_from("<ii", picture, 18), (960, 720))
        at = start + 3 * ((719 - y) * 960 + x)
        return tuple(reversed(picture[at:at + 3]))
