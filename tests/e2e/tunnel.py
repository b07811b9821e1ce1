"""A link on loopback that a test can watch and spoil while it is in use."""
import heapq
import itertools
import select
import socket
import threading
import time


def open_socket():
    opened = socket.socket(type=socket.SOCK_DGRAM)
    opened.bind(("127.0.0.1", 0))
    return opened


class Tunnel(threading.Thread):
    """Passes one client's datagrams to the server and back, and keeps a copy of each."""

    def __init__(self, case, server):
        super().__init__()
        self.server = ("127.0.0.1", server.port)
        self.near, self.far = open_socket(), [open_socket()]
        self.address = "127.0.0.1:%d" % self.near.getsockname()[1]
        self.up, self.down = [], []
        self.rtt_ms = 0
        self.mtu = 65535
        self.is_cut = False
        self.done = False
        self.start()
        case.addCleanup(self.close)

    def change_port(self):
        self.far.append(open_socket())

    def run(self):
        client, waiting, order = None, [], itertools.count()
        while not self.done:
            far = self.far[-1]
            for source in select.select([self.near, far], [], [], 0.001)[0]:
                datagram, sender = source.recvfrom(65535)
                is_up = source is self.near
                client = sender if is_up else client
                (self.up if is_up else self.down).append(datagram)
                if not self.is_cut and len(datagram) <= self.mtu:
                    way = (far, self.server) if is_up else (self.near, client)
                    due = time.monotonic() + self.rtt_ms / 2000
                    heapq.heappush(waiting, (due, next(order), datagram, *way))
            while waiting and waiting[0][0] <= time.monotonic():
                _, _, datagram, through, to = heapq.heappop(waiting)
                through.sendto(datagram, to)

    def close(self):
        self.done = True
        self.join()
        for each in (self.near, *self.far):
            each.close()
