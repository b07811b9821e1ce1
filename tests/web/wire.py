"""A link between two new TUN devices, which delays, drops and narrows every kind of IP packet.

Usage: wire.py DEVICE DEVICE

Each line on stdin is a JSON object that replaces the conditions, and is answered with the bytes
that have crossed so far. It ends with stdin, or after an hour.
"""
import fcntl
import heapq
import itertools
import json
import os
import random
import select
import struct
import sys
import time

TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x0001, 0x1000
UDP = 17
LONGEST_QUEUE_S = 0.25
PERFECT = {"rttMs": 0, "lossPercent": 0, "kbit": 0, "blocksUdp": False}


def open_device(name):
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TUN | IFF_NO_PI))
    return device


def is_udp(packet):
    return packet[9 if packet[0] >> 4 == 4 else 6] == UDP


class Wire:
    def __init__(self, devices):
        self.other_end = dict(zip(devices, reversed(devices)))
        self.conditions = PERFECT
        self.random = random.Random(1)
        self.free_at = dict.fromkeys(devices, 0)
        self.bytes_to = dict.fromkeys(devices, 0)
        self.in_flight = []
        self.order = itertools.count()

    def accept(self, device):
        packet, to, now = os.read(device, 65536), self.other_end[device], time.monotonic()
        conditions = self.conditions
        if (self.random.random() * 100 < conditions["lossPercent"]
                or conditions["blocksUdp"] and is_udp(packet)
                or self.free_at[to] - now > LONGEST_QUEUE_S):
            return
        sending_s = len(packet) * 8 / 1000 / conditions["kbit"] if conditions["kbit"] else 0
        self.free_at[to] = max(self.free_at[to], now) + sending_s
        arrival = self.free_at[to] + conditions["rttMs"] / 2000
        heapq.heappush(self.in_flight, (arrival, next(self.order), to, packet))

    def deliver(self):
        """Returns how long it is until the next packet is due."""
        while self.in_flight and self.in_flight[0][0] <= time.monotonic():
            _, _, to, packet = heapq.heappop(self.in_flight)
            self.bytes_to[to] += len(packet)
            try:
                os.write(to, packet)
            except OSError:
                pass  # the device is down
        return max(self.in_flight[0][0] - time.monotonic(), 0) if self.in_flight else 1


def main():
    devices = [open_device(name) for name in sys.argv[1:]]
    wire = Wire(devices)
    end = time.monotonic() + 3600
    while time.monotonic() < end:
        for source in select.select([sys.stdin, *devices], [], [], wire.deliver())[0]:
            if source is not sys.stdin:
                wire.accept(source)
                continue
            line = sys.stdin.readline()
            if not line:
                return
            wire.conditions = {**PERFECT, **json.loads(line)}
            print(json.dumps(list(wire.bytes_to.values())), flush=True)


main()
