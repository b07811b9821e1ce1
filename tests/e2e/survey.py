"""Lists what a program written against a release can depend on, by running that release."""
import json
import re

from harness import SAMPLE_TABLE, SAMPLES, wait_for

JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array",
              dict: "object"}
ADMIN_LISTS = ("rooms", "players", "bans", "mutes", "allowed", "reservations", "recent", "chat",
               "results")
# Those that a survey is sure to cause.
LOG_EVENTS = ("room_open", "join", "chat", "result", "ban", "mute", "allow", "reserve", "stop")


def brisk_pong():
    """A table on which bots soon miss."""
    table = json.loads((SAMPLES.parents[1] / "shared/tables/classic.json").read_text())
    table["name"], table["tuning"]["ball_speed"] = "brisk", 1500
    return json.dumps(table).encode()


class Survey:
    """`found` maps each flag, route, JSON or log field and metric to its type, or to None for a
    field that was only seen as null."""

    def __init__(self, case):
        self.case, self.found = case, {}
        for program in ("carom-server", "carom-server admin", "carom-bot", "carom"):
            self.flags(program)
        self.fields("check-table", self.command("check-table", SAMPLE_TABLE))
        self.play()

    def flags(self, program):
        usage = self.case.start(*program.split(), "--help").finish().out
        for flag, value in re.findall(r"^  (--[a-z-]+)( \S)?", usage, re.MULTILINE):
            self.found[f"{program} {flag}"] = "value" if value else "switch"

    def fields(self, path, value):
        self.found[path] = self.found.get(path) or JSON_TYPES.get(type(value))
        for element in value if isinstance(value, list) else ():
            self.fields(path + "[]", element)
        for key, member in value.items() if isinstance(value, dict) else ():
            self.fields(f"{path}.{key}", member)

    def command(self, *arguments):
        return self.case.start("carom-server", *arguments, "--json").finish().json()

    def route(self, server, path):
        status, body = server.get(path)
        self.found["GET " + re.sub(r"[^/]*\.carom$", "NAME", path)] = status
        return body

    def metrics(self, text):
        for line in text.splitlines():
            if line.startswith("# TYPE "):
                name, kind = line.split()[2:]
                self.found["metric " + name] = kind
            elif not line.startswith(("#", "carom_build_info")):
                self.found["series " + line.rsplit(" ", 1)[0]] = "number"
            elif not line.startswith("#"):
                self.fields("carom_build_info", dict(re.findall(r'(\w+)="(.*?)"', line)))

    def play(self):
        case = self.case
        (case.folder / "brisk").mkdir()
        case.write("brisk/brisk.json", brisk_pong())
        server = case.serve("--data-dir", case.data, "--http", "127.0.0.1:0", "--tables", "brisk",
                            "--score-limit", 1, "--log-format", "json")
        # Paddles in a corner miss the first serve, whereas a rally can last any time.
        bots = [case.player(name, "--table", "brisk", "--still", 0, "--say", "Hello",
                            address=server.invite) for name in "AB"]
        for bot in bots:
            bot.wait_for_log("the result is saved")
        self.ask_admin()
        replay = self.ask_http(server)

        for bot in bots:
            self.fields("carom-bot", bot.stop().json())
        for line in map(json.loads, server.stop().log.splitlines()):
            self.fields("log", {key: line[key] for key in ("time", "level", "message")})
            if line.get("event") in LOG_EVENTS:
                self.fields("log " + line["event"], line)
        for verb in ("info", "verify"):
            self.fields("replay " + verb, self.command("replay", verb, replay))

    def ask_admin(self):
        for verb, target in (("ban", "10.0.0.0/8"), ("mute", "B"), ("allow", "A")):
            self.case.admin(verb, target, "--for", "7d", "--reason", "a survey")
        self.case.admin("open", "FINAL", "--mode", "pong", "--players", "A,B", "--for", "7d")
        for verb in ADMIN_LISTS:
            self.fields("admin " + verb, wait_for(lambda: self.case.rows(verb), verb))

    def ask_http(self, server):
        """Returns the path of a result's replay."""
        self.fields("status", self.command("status", server.address))
        for path in ("/healthz", "/readyz"):
            self.route(server, path)
        self.route(server, "/high-scores")
        for path in ("/status", "/leaderboard", "/results"):
            answer = wait_for(lambda: json.loads(self.route(server, path)), path)
            self.fields(path, answer)
        self.metrics(self.route(server, "/metrics").decode())
        self.route(server, "/replays/" + answer[-1]["replay"])
        return self.case.data / "replays" / answer[-1]["replay"]
