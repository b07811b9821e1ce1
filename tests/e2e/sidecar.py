"""A stand-in for the Agones SDK server, on loopback."""
import copy
import http.server
import json
import threading

from standin_http import JsonHandler


def refusal(message, status=500, code=2):
    return status, {"code": code, "message": message, "details": []}


class Handler(JsonHandler):
    def do_GET(self):
        sidecar = self.server
        if self.path == "/watch/gameserver":
            return self.watch(sidecar)
        body = self.read_json()
        with sidecar.changed:
            status, reply = sidecar.answer(self.command, self.path, body)
            sidecar.changed.notify_all()
        self.send_whole(status, json.dumps(reply))

    do_POST = do_PUT = do_GET

    def watch(self, sidecar):
        self.start_stream()
        told = None
        with sidecar.changed:
            sidecar.watches += 1
            drops = sidecar.drops
            while sidecar.drops == drops:
                event = {"result": copy.deepcopy(sidecar.game_server())}
                if event != told and not sidecar.is_mute:
                    self.send_event(event)
                told = event
                sidecar.changed.wait()


class Sidecar(http.server.ThreadingHTTPServer):
    """It has its port at once, and refuses connections until it is started."""

    def __init__(self, case, capacity=2):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.changed = threading.Condition()
        self.state, self.rooms, self.annotations, self.calls = "Scheduled", [], {}, []
        self.labels, self.capacity = {}, capacity
        self.watches = self.drops = 0
        self.is_mute = False
        self.case = case
        case.addCleanup(self.server_close)

    def start(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        self.case.addCleanup(self.shutdown)
        self.case.addCleanup(self.drop_watch)

    def handle_error(self, request, client_address):
        """The server under test may hang up at any time."""

    def drop_watch(self):
        with self.changed:
            self.drops += 1
            self.changed.notify_all()

    def allocate(self, *codes):
        with self.changed:
            self.state = "Allocated"
            self.rooms += codes
            self.changed.notify_all()

    def game_server(self):
        rooms = {"capacity": str(self.capacity), "values": list(self.rooms)}
        return {"object_meta": {"name": "carom-1", "annotations": self.annotations},
                "status": {"state": self.state, "lists": {"rooms": rooms}}}

    def answer_list(self, action, value):
        if action == "addValue" and value in self.rooms:
            return refusal(f"already exists. Value: {value} already in List: rooms")
        if action == "addValue" and len(self.rooms) >= 2:
            return refusal("out of range. No available capacity. Current Capacity: 2, List Size: 2")
        if action == "removeValue" and value not in self.rooms:
            return refusal(f"not found. Value: {value} not found in List: rooms")
        if action:
            (self.rooms.append if action == "addValue" else self.rooms.remove)(value)
        return 200, {"name": "rooms", "capacity": str(self.capacity), "values": list(self.rooms)}

    def answer(self, method, path, body):
        self.calls.append(path)
        states = {"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown"}
        if path.startswith("/v1beta1/lists/"):
            name, _, action = path.removeprefix("/v1beta1/lists/").partition(":")
            return (self.answer_list(action, action and body["value"]) if name == "rooms"
                    else refusal(f"not found. {name} List not found"))
        if (method, path) == ("GET", "/gameserver"):
            return 200, self.game_server()
        if (method, path) == ("PUT", "/metadata/annotation"):
            self.annotations["agones.dev/sdk-" + body["key"]] = body["value"]
        elif (method, path) == ("PUT", "/metadata/label"):
            self.labels["agones.dev/sdk-" + body["key"]] = body["value"]
        elif method != "POST" or path not in (*states, "/health"):
            return refusal("Method Not Allowed", 501, 12)
        self.state = states.get(path, self.state)
        return 200, {}
