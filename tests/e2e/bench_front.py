"""./run bench front [--quick]: what a stream of joins costs a front on one core, beside what the
same stream costs a single server. Allocations are answered twice a second, as Agones' are."""
import os
import pathlib
import sys
import unittest

from fleet import FleetCase
from harness import wait_for

JOINS = 2000 if "--quick" in sys.argv else 50000
PER_SECOND = 210


def usage(program):
    """Its CPU seconds, resident MiB and open descriptors."""
    folder = pathlib.Path("/proc", str(program.process.pid))
    fields = (folder / "stat").read_text().rpartition(")")[2].split()
    return ((int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"),
            int(fields[21]) * os.sysconf("SC_PAGESIZE") / 2**20, len(os.listdir(folder / "fd")))


class Joins(FleetCase):
    def measure(self, server, joins):
        """Returns the server's CPU seconds for a join."""
        core = str(min(os.sched_getaffinity(0)))
        self.start("taskset", "--all-tasks", "--cpu-list", "--pid", core,
                   server.process.pid).finish()
        before = usage(server)[0]
        crowd = self.start("carom-crowd", server.address, joins, PER_SECOND)
        print("| Joins | Failed | A second | Median ms | 99th ms | Core | MiB | Descriptors |\n"
              + "|--:" * 8 + "|")
        for tenth in range(10):
            wait_for(lambda: crowd.out.count("\n") > tenth, "the crowd", 120)
            row, (seconds, mib, descriptors) = crowd.json_lines()[tenth], usage(server)
            print(f"| {row['ended']} | {row['failed']} | {row['ended'] / row['seconds']:.0f} "
                  f"| {row['median_ms']} | {row['p99_ms']} "
                  f"| {(seconds - before) / row['seconds']:.0%} | {mib:.1f} | {descriptors} |",
                  flush=True)
        crowd.finish()
        return (seconds - before) / joins

    def runTest(self):
        self.cluster.round_s = 0.5
        self.start_front()
        for _ in range(3):
            self.add_server("--claim-seconds", 5, "--max-players", 4000, "--max-per-address", 4000,
                            capacity=1000)
        wait_for(lambda: self.states() == ["ready"] * 3, "the game servers")
        print("The front:\n")
        front = self.measure(self.server, JOINS)
        print("\nA single server:\n")
        single = self.measure(self.serve("--data-dir", "single", "--max-per-address", 4000),
                              JOINS // 10)
        print(f"\nA join takes the front {front * 1000:.2f} ms of CPU, "
              f"{front / single:.2f} times what it takes a single server.")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1], verbosity=0)
