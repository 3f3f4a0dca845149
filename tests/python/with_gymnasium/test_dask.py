"""`evaluate` on a real cluster of two workers, on loopback."""

import logging
import os
import signal
import tempfile
import unittest
from pathlib import Path

import satchel
from distributed import Client, LocalCluster
from support import PLAN, vault


class DaskTest(unittest.TestCase):
    def test_it_survives_the_death_of_a_worker(self):
        with tempfile.TemporaryDirectory() as folder:
            victim = Path(folder, "victim")

            def agent(turn):
                if turn["task"] == "t3" and turn["steps"] == 2 and not victim.exists():
                    victim.write_text(str(os.getpid()))
                    os.kill(os.getpid(), signal.SIGKILL)
                return PLAN[turn["steps"]]

            tasks = [vault(f"t{number}") for number in range(12)]
            cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
                                   scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, local_directory=folder,
                                   silence_logs=logging.CRITICAL)
            with cluster, Client(cluster) as client:
                summary = satchel.evaluate(tasks, agent, executor=client.get_executor())
            self.assertNotEqual(int(victim.read_text()), os.getpid())
            self.assertEqual(summary["won"], 12)
            self.assertEqual(summary, satchel.evaluate(tasks, agent))
