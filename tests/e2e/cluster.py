"""A stand-in for Kubernetes' API with Agones, on loopback, which answers with recorded replies.

As a program, for the browser tests: cluster.py FOLDER CAPACITY HOST:PORT... prints the front's
variables and each game server's sidecar port as JSON, and runs until its input ends.
"""
import copy
import http.server
import json
import pathlib
import ssl
import subprocess
import sys
import threading
import time
import unittest
import urllib.parse

from sidecar import Sidecar
from standin_http import JsonHandler

REPLIES = json.loads((pathlib.Path(__file__).parent / "kubernetes-replies.json").read_text())
GAME_SERVERS = "/apis/agones.dev/v1/namespaces/default/gameservers"
ALLOCATIONS = "/apis/allocation.agones.dev/v1/namespaces/default/gameserverallocations"


class Pod(Sidecar):
    """A GameServer, whose state its sidecar keeps."""

    def __init__(self, case, name, capacity):
        super().__init__(case, capacity)
        self.name, self.host, self.port = name, None, None
        self.labels["agones.dev/fleet"] = "carom"
        self.start()

    def resource(self):
        resource = copy.deepcopy(REPLIES["list"]["body"]["items"][0])
        with self.changed:
            resource["metadata"].update(name=self.name, labels=dict(self.labels),
                                        annotations=dict(self.annotations))
            resource["status"].update(
                state=self.state, address=self.host, addresses=[],
                lists={"rooms": {"capacity": self.capacity, "values": list(self.rooms)}})
        for port in resource["status"]["ports"]:
            port["port"] = self.port
        return resource

    def matches(self, selector):
        def holds(key, operator, values=()):
            return {"In": self.labels.get(key) in values,
                    "DoesNotExist": key not in self.labels}[operator]
        return (self.state == selector["gameServerState"]
                and selector["matchLabels"].items() <= self.labels.items()
                and all(holds(**each) for each in selector["matchExpressions"])
                and self.capacity - len(self.rooms) >= selector["lists"]["rooms"]["minAvailable"])


class Handler(JsonHandler):
    def do_GET(self):
        cluster = self.server
        path, _, query = self.path.partition("?")
        query = dict(urllib.parse.parse_qsl(query))
        body = self.read_json()
        kind = "allocate" if path == ALLOCATIONS else "watch" if "watch" in query else "list"
        faults = cluster.faults.get(kind)
        name = ("unauthorized" if self.headers["Authorization"] != "Bearer " + cluster.token
                else "forbidden" if path not in (ALLOCATIONS, GAME_SERVERS)
                else faults.pop(0) if faults else None)
        cluster.calls.append((kind, name, time.monotonic()))
        if kind == "watch" and name in (None, "expired"):
            return self.watch(cluster, int(query["resourceVersion"]), name)
        reply = (REPLIES[name] if name else cluster.list() if kind == "list"
                 else cluster.allocate(body["spec"]))
        text = reply["body"] if isinstance(reply["body"], str) else json.dumps(reply["body"])
        self.send_whole(reply["status"], text, reply["headers"])

    do_POST = do_GET

    def watch(self, cluster, version, fault):
        self.start_stream()
        drops = cluster.drops
        if fault:
            return self.send_event(REPLIES[fault]["body"])
        bookmark = copy.deepcopy(REPLIES["bookmark"])
        bookmark["object"]["metadata"]["resourceVersion"] = str(version)
        self.send_event(bookmark)
        while cluster.drops == drops:
            for event in cluster.events_after(version):
                self.send_event(event)
                version += 1
            time.sleep(0.05)


class Cluster(http.server.ThreadingHTTPServer):
    """`faults` has, for "list", "watch" and "allocate", the names of the next replies to give."""

    def __init__(self, case, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.case, self.account = case, folder / "account"
        self.pods, self.calls, self.faults, self.drops = [], [], {}, 0
        self.lock, self.events, self.known = threading.RLock(), [], {}
        self.round_s = 0
        self.account.mkdir()
        (self.account / "namespace").write_text("default")
        self.renew_token("first")
        key, certificate = folder / "api.key", self.account / "ca.crt"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj",
                        "/CN=kubernetes", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key,
                        "-out", certificate], check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.variables = {"KUBERNETES_SERVICE_HOST": "127.0.0.1",
                          "KUBERNETES_SERVICE_PORT": str(self.server_port),
                          "CAROM_SERVICE_ACCOUNT_DIR": str(self.account)}
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        for clean_up in self.server_close, self.shutdown, self.drop_watch:
            case.addCleanup(clean_up)

    def handle_error(self, request, client_address):
        """The front may hang up at any time."""

    def renew_token(self, token):
        self.token = token
        (self.account / "token").write_text(token)

    def drop_watch(self):
        self.drops += 1

    def add_pod(self, capacity):
        """It is listed once it has been given its host and port."""
        self.pods.append(Pod(self.case, f"carom-{len(self.pods) + 1}", capacity))
        return self.pods[-1]

    def events_after(self, version):
        """A version counts the events so far. A pod that has shut down is deleted."""
        with self.lock:
            now = {pod.name: pod.resource() for pod in self.pods
                   if pod.port and pod.state != "Shutdown"}
            for name in {**self.known, **now}:
                if now.get(name) != self.known.get(name):
                    resource = copy.deepcopy(now.get(name) or self.known[name])
                    resource["metadata"]["resourceVersion"] = str(len(self.events) + 1)
                    kind = ("DELETED" if name not in now else "MODIFIED" if name in self.known
                            else "ADDED")
                    self.events.append({"type": kind, "object": resource})
            self.known = now
            return self.events[version:]

    def list(self):
        reply = copy.deepcopy(REPLIES["list"])
        with self.lock:
            reply["body"]["metadata"]["resourceVersion"] = str(len(self.events_after(0)))
            reply["body"]["items"] = list(self.known.values())
        return reply

    def allocate(self, spec):
        """The fullest server of the first selector that has any, with as many values as fit."""
        if self.round_s:
            time.sleep(self.round_s - time.monotonic() % self.round_s)
        assert spec["priorities"] == [{"type": "List", "key": "rooms", "order": "Ascending"}]
        for selector in spec["selectors"]:
            if pods := [pod for pod in self.pods if pod.port and pod.matches(selector)]:
                pod = min(pods, key=lambda each: each.capacity - len(each.rooms))
                pod.allocate(*spec["lists"]["rooms"]["addValues"][:pod.capacity - len(pod.rooms)])
                reply = copy.deepcopy(REPLIES["allocated"])
                reply["body"]["status"].update(gameServerName=pod.name,
                                               lists=pod.resource()["status"]["lists"])
                return reply
        return REPLIES["unallocated"]


def main(folder, capacity, *addresses):
    cluster = Cluster(unittest.TestCase(), pathlib.Path(folder))
    for address in addresses:
        pod = cluster.add_pod(int(capacity))
        pod.host, pod.port = address.split(":")[0], int(address.split(":")[1])
    print(json.dumps({"variables": cluster.variables,
                      "sidecars": [pod.server_port for pod in cluster.pods]}), flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    main(*sys.argv[1:])
