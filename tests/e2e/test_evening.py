"""Rooms, results and identities, as people meet them in the game's windows."""
import json

from desktop import DesktopCase
from harness import wait_for


class Evening(DesktopCase):
    def enter_room(self, server, name, *arguments):
        game = self.open_game(server.invite, "--room", "PARTY", "--name", name, "--profile", name,
                              *arguments)
        wait_for(lambda: game.screen()[0] in ("invite", "lobby"), "the room")
        if game.screen()[0] == "invite":
            game.follow("To the lobby")
        return game

    def play_a_match(self, host, guest):
        """Nobody moves, but for a paddle that is held in a corner."""
        for game in (guest, host):
            game.follow("Ready")
        host.wait_for_screen("match")
        guest.do("keydown", "Up")
        for game in (host, guest):
            game.widget("Rematch", patience_s=200)
            game.wait_for_screen("result")
        guest.do("keyup", "Up")

    def test_two_friends_choose_games_keep_a_tally_and_outlast_a_restart(self):
        server = self.serve("--data-dir", "data")
        ada = self.enter_room(server, "Ada")
        ben = self.enter_room(server, "Ben")
        ben.click("Pong")
        ada.follow("Pong", "Score limit: Standard")
        ada.wait_for_screen("setup")
        ada.follow("Done")
        self.play_a_match(ada, ben)
        for game in (ada, ben):
            game.follow("Lobby")
        ben.follow("Chat", "Good game")

        server.stop()
        self.serve("--data-dir", "data", "--port", server.port).wait_for_log("PARTY as Ben")
        ada.widget("Waiting for")
        ada.follow("Pong", "Mode: Pong", "Mode: Pinball", "Done")
        ben.widget("Duel")
        for game in (ada, ben):
            game.wait_for_screen("lobby")
            wins = [label[-1] for label in game.labels()[1] if label[:4] in ("Ada:", "Ben:")]
            self.assertEqual(sorted(wins), ["0", "1"])
        self.assertTrue(list(self.folder.glob("Ben/recent-replays/*-pong.carom")))

        ada.follow("Ben:")
        ada.wait_for_screen("member")
        ada.follow("Make them the host")
        ben.widget("Ben: host")
        ben.follow("Ada:", "Remove them")
        ada.program.wait_for_log("the host has removed you")

    def test_players_agree_on_a_pause_and_a_leaver_forfeits_a_rated_match(self):
        server = self.serve("--data-dir", "data", "--idle-seconds", 0)
        ada, ben = (self.open_game(server.invite, "--name", name) for name in ("Ada", "Ben"))
        wait_for(lambda: ben.events("serve"), "the match")
        ada.press("p")
        ben.follow("Agree")
        ada.widget("Go on")
        ada.wait_for_screen("match")
        ben.press("Escape")
        ben.wait_for_screen("menu")
        ben.click("Leave, and forfeit")
        wait_for(lambda: any("1662" in label for label in ada.labels()[1]), "the new rating")
        ada.wait_for_screen("result")
        ada.follow("Menu", "Leaderboards")
        ada.widget("1. Ada")
        ada.wait_for_screen("boards")
        ada.press("Left", "Left")
        ada.widget("Won")
        ada.wait_for_screen("boards")
        ada.follow("Won")
        ada.wait_for_screen("viewer")

    def test_an_identity_is_carried_by_its_code(self):
        server = self.serve("--data-dir", "data")
        games = [self.open_game("--profile", name) for name in ("desk", "phone")]
        for game in games:
            game.follow("Settings", "Your identity")
        # The second click's effect shows that the first has filled the clipboard.
        games[0].click("Copy the code")
        games[0].follow("Show the code")
        games[0].wait_for_screen("identity")
        games[1].click("Code")
        empty = games[1].widget("Code").label
        games[1].press("ctrl+v")
        wait_for(lambda: games[1].widget("Code").label != empty, "the pasted code")
        games[1].follow("Use that code here")
        games[1].wait_for_screen("identity")
        keys = []
        for game, name in zip(games, ("desk", "phone")):
            game.program.stop()
            bot = self.bot(server.invite, "--profile", name, "--name", name)
            server.wait_for_log(name)
            players = self.start("carom-server", "admin", "players", "--json", "--data-dir", "data")
            keys.append(json.loads(players.finish().out)[0]["key"])
            bot.stop()
        self.assertEqual(keys[0], keys[1])
