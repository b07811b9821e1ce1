"""Legal tables that are as costly to simulate as we could make them."""
import json
import math
import random

from harness import SAMPLES

TABLES = SAMPLES.parents[1] / "shared" / "tables"


def based_on(base, name, parts, **tuning):
    table = json.loads((TABLES / f"{base}.json").read_text())
    table["name"] = name
    table["elements"] += parts
    table["tuning"].update(tuning)
    return table


def around(x, y, reach, count, exactly=False):
    chance = random.Random(1)
    for _ in range(count):
        angle, distance = chance.uniform(0, math.tau), reach * (exactly or chance.random())
        yield [round(x + distance * math.cos(angle), 2), round(y + distance * math.sin(angle), 2)]


def costly_tables():
    fastest = {"first_ball_speed": 5000, "last_ball_speed": 5000}
    yield based_on("octagon", "buried", [
        {"kind": "peg", "at": at, "radius": 10} for at in around(360, 360, 20, 3900)])
    yield based_on("octagon", "caged", [
        {"kind": "peg", "at": at, "radius": 10}
        for at in around(360, 360, 19, 3900, exactly=True)], **fastest)
    yield based_on("octagon", "walled", [
        {"kind": "wall", "from": at, "to": [720 - at[0], 720 - at[1]]}
        for at in around(360, 360, 250, 3900, exactly=True)], **fastest)
    yield based_on("octagon", "gated", [
        {"kind": "gate", "from": at, "to": [720 - at[0], 720 - at[1]]}
        for at in around(360, 360, 250, 3900, exactly=True)], **fastest)
    yield based_on("starlight", "flailing", [
        {"kind": "flipper", "from": at, "to": [302, 440], "radius": 3, "swing": 80}
        for at in around(160, 240, 150, 12, exactly=True)] + [
        {"kind": "sensor", "at": at, "radius": 40} for at in around(302, 440, 10, 150)] + [
        {"kind": "peg", "at": at, "radius": 1} for at in around(302, 440, 8, 3500, exactly=True)],
        top_speed=5000, flip_limit=1)
