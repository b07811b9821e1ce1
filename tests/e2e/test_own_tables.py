"""A player's own tables."""
from desktop import DesktopCase
from harness import SAMPLES, wait_for

TABLE = (SAMPLES / "table-2.json").read_text()


class OwnTables(DesktopCase):
    def choose_table(self, game, name):
        game.follow("Play", "Mode: Pong")
        for _ in range(8):
            if "Table: " + name not in game.labels()[1]:
                game.follow("Table")
        game.widget("Table: " + name)

    def test_a_file_is_reloaded_when_it_is_saved_and_stays_in_the_menus(self):
        path = self.write("mine.json", TABLE.encode())
        game = self.open_game("--table", path, "--profile", "p")
        game.wait_for_ticks(10)
        self.write("mine.json", TABLE.replace('"hit": "hill"', '"hit": "hil"').encode())
        game.program.wait_for_log("rules.missions[0].steps[1].hit: no part has the name")
        game.wait_for_ticks(10)
        game.wait_for_screen("match")
        self.write("saved", TABLE.replace("sample-2", "mine").encode("utf-16")).replace(path)
        wait_for(lambda: list(self.folder.glob("p/tables/mine*")), "the reload")
        game.wait_for_ticks(10)
        game.program.stop()
        path.unlink()
        self.choose_table(self.open_game("--profile", "p"), "Mine")

    def test_a_bad_file_in_the_profile_is_named_and_the_others_are_there(self):
        (self.folder / "p/tables").mkdir(parents=True)
        self.write("p/tables/a.json", b"{")
        self.write("p/tables/b.JSON", TABLE.encode("utf-8-sig"))
        game = self.open_game("--profile", "p")
        game.program.wait_for_log("a.json: line 1")
        self.choose_table(game, "Sample-2")

    def test_a_guest_keeps_a_servers_table_and_plays_it_offline(self):
        (self.folder / "tables").mkdir()
        self.write("tables/t.json", TABLE.encode())
        server = self.serve("--tables", "tables")
        game = self.open_game(server.invite, "--table", "sample-2", "--profile", "p")
        game.follow("Menu", "Keep the table", "Leave")
        server.stop()
        game.program.stop()
        self.open_game("--table", "sample-2", "--profile", "p").wait_for_ticks(10)
