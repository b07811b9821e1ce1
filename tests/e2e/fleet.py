"""A front and its game servers, as real programs on the stand-in for Kubernetes."""
import os
import re

from cluster import Cluster
from harness import Case, wait_for

IS_FULL = os.environ.get("CAROM_FULL") == "1"


class FleetCase(Case):
    """The front is self.server, and has self.data."""

    def setUp(self):
        super().setUp()
        self.cluster = Cluster(self, self.folder)
        self.port = self.fleet_port = 0

    def start_front(self, *arguments):
        """A second one has the first one's ports."""
        self.server = self.serve("--front", "--data-dir", self.data, "--http", "127.0.0.1:0",
                                 "--port", self.port, "--fleet-port", self.fleet_port, *arguments,
                                 CAROM_MAX_PER_ADDRESS="4000", **self.cluster.variables)
        self.port = self.server.port
        self.fleet_port = int(re.search(r"report to 127.0.0.1:(\d+)", self.server.log)[1])
        return self.server

    def add_server(self, *arguments, capacity=10):
        pod = self.cluster.add_pod(capacity)
        pod.program = self.start(
            "carom-server", "--bind", "127.0.0.1", "--port", 0, "--agones", "--front-url",
            f"http://127.0.0.1:{self.fleet_port}", "--data-dir", self.folder / pod.name,
            *arguments, AGONES_SDK_HTTP_PORT=str(pod.server_port))
        pod.program.wait_for_log("is listening on UDP")
        pod.host = "127.0.0.1"
        pod.port = int(re.search(r"UDP 127.0.0.1:(\d+)", pod.program.log)[1])
        return pod

    def start_fleet(self, count, *front_arguments, capacity=10):
        self.start_front(*front_arguments)
        pods = [self.add_server(capacity=capacity) for _ in range(count)]
        wait_for(lambda: self.states() == ["ready"] * count, "the game servers")
        return pods

    def states(self):
        return [row["state"] for row in self.rows("servers")]

    def places(self, count):
        """Each name's room and server, once the front knows of that many players."""
        rows = wait_for(lambda: len(rows := self.rows("players")) == count and rows,
                        f"{count} players")
        return {row["name"]: (row["room"], row["server"]) for row in rows}

    def pod_of(self, place):
        return next(pod for pod in self.cluster.pods if pod.name == place[1])
