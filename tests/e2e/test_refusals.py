"""Each way of not getting in has its own message."""
import socket
import struct

from harness import Case


class Refusals(Case):
    def assert_refused(self, bot, message):
        self.assertIn(message, bot.finish(1).json()["error"])
        self.assertIn(message, bot.log)

    def idle_socket(self):
        idle = socket.socket(type=socket.SOCK_DGRAM)
        self.addCleanup(idle.close)
        idle.bind(("127.0.0.1", 0))
        idle.settimeout(10)
        return idle, "127.0.0.1:%d" % idle.getsockname()[1]

    def test_an_unreachable_server(self):
        _, address = self.idle_socket()
        status = self.start("carom-server", "status", address)
        self.assert_refused(self.bot(address), f"no answer from {address}")
        self.assertIn("no answer", status.finish(1).log)

    def test_a_wrong_password(self):
        server = self.serve("--password-file", self.write("right", b"sesame\r\n"))
        self.assert_refused(self.bot(server.invite), "needs a password")
        wrong = self.write("wrong", b"Sesame")
        self.assert_refused(self.bot(server.invite, "--password-file", wrong), "wrong password")
        same = self.write("same", "sesame".encode("utf-16"))
        self.bot(server.invite, "--password-file", same).wait_for_log("playing")

    def test_a_wrong_server_key(self):
        server = self.serve()
        self.assert_refused(self.bot(server.address + "#" + "a" * 24), "wrong server key")

    def test_a_full_server_and_a_full_address(self):
        for flag, message in (("--max-players", "full: its limit is 1 players"),
                              ("--max-per-address", "full for your address")):
            server = self.serve(flag, 1, "--data-dir", "none")
            self.bot(server.invite).wait_for_log("playing")
            self.assert_refused(self.bot(server.invite), message)

    def test_another_version(self):
        future, address = self.idle_socket()
        bot = self.bot(address)
        request, sender = future.recvfrom(2048)
        numbers = struct.pack("<IHQHHHIB", 0, 99, 5, 0, 10, 0, 0, 0)
        future.sendto(b"\xff\xffCAROM!" + request[8:12] + numbers + b"\5" b"9.9.9" b"\1x", sender)
        self.assert_refused(bot, "version mismatch: the server runs Carom 9.9.9 (protocol 99")
        version = self.start("carom-bot", "--version").finish().out.split()[1]
        self.assertIn(f"you run {version}", bot.log)

    def test_an_invite_to_a_room_that_is_not_there(self):
        self.assert_refused(self.bot(self.serve().address + "/gone"), "no such room")
