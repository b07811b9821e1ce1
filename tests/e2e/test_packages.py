"""The packages, unpacked away from the source."""
import gzip
import re
import subprocess

from desktop import DesktopCase
from harness import BIN, SAMPLES, wait_for


class Packages(DesktopCase):
    def pack(self, generator):
        self.start("cpack", "--config", BIN.parent / "CPackConfig.cmake", "-G", generator, "-B",
                   "dist").finish(patience_s=120)

    def assert_plays_online(self, prefix):
        server = self.start(str(prefix / "bin/carom-server"), "--bind", "127.0.0.1", "--port", 0)
        invite = wait_for(lambda: server.out.strip(), "the invite")
        bot = self.start(str(prefix / "bin/carom-bot"), invite, "--json")
        entry = (prefix / "share/applications/carom.desktop").read_text()
        self.assertIn("\nExec=carom %u\n", entry)
        self.assertIn("\nMimeType=x-scheme-handler/carom;\n", entry)
        # A browser puts a slash before the key.
        self.start(str(prefix / "bin/carom"), invite.replace("#", "/#"), "--seconds", 2).finish()
        summary = bot.stop().json()
        self.assertEqual((summary["desyncs"], server.log.count("joined room")), (0, 2))
        self.assertGreater(summary["hashes_checked"], 60)
        for program in (prefix / "bin").iterdir():
            self.assertNotIn(bytes(BIN.parent), program.read_bytes())
            page = prefix / f"share/man/man6/{program.name}.6.gz"
            self.assertIn(rb"\-\-name", gzip.decompress(page.read_bytes()))

    def test_no_function_of_ours_replaces_a_librarys_by_accident(self):
        """A shared library calls the program's function, not its own, if they have one name."""
        for program in ("carom", "carom-server", "carom-bot"):
            symbols = subprocess.check_output(["nm", "-D", "--defined-only", BIN / program],
                                              text=True)
            self.assertLessEqual(set(re.findall(r" T (\w+)", symbols)),
                                 {"main", "enet_socket_receive", "enet_socket_send"})

    def test_the_archive(self):
        self.pack("TGZ")
        (archive,) = self.folder.glob("dist/*.tar.gz")
        self.start("tar", "xf", archive).finish()
        self.assert_plays_online(self.folder / archive.name.removesuffix(".tar.gz"))

    def test_the_four_debs(self):
        self.pack("DEB")
        needs = {}
        for deb in self.folder.glob("dist/*.deb"):
            subprocess.run(["dpkg-deb", "--extract", deb, self.folder / "root"], check=True)
            needs[deb.name.split("_")[0]] = subprocess.check_output(
                ["dpkg-deb", "--field", deb, "Depends"], text=True)
        self.assertEqual({name: ("libenet" in text, "libsdl" in text)
                          for name, text in needs.items()},
                         {"carom": (True, True), "carom-server": (True, False),
                          "libcarom-net-dev": (True, False),
                          "libcarom-physics-dev": (False, False)})
        usr = self.folder / "root/usr"
        self.start("desktop-file-validate", usr / "share/applications/carom.desktop").finish()
        self.assertIn("Open Font License", (usr / "share/doc/carom/LICENSE.Inter").read_text())
        for path in ("include/carom/physics.h", "include/carom/net.h",
                     "share/icons/hicolor/scalable/apps/carom.svg"):
            self.assertTrue((usr / path).exists(), path)
        self.start(str(usr / "bin/carom-server"), "replay", "info",
                   SAMPLES / "replay-1.carom").finish()
