"""satchel room and satchel join, as real processes."""

import json
import os
import random
import signal
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from support import MIB, PATIENCE, CliTest, Lines, as_line, capped, json_lines, wait_until

KILLS = int(os.environ.get("SATCHEL_KILLS", 15))
RELICS = [f"relic-{index}" for index in range(6)]
# Half of the relics are plain loot, and half are entities of their own.
SCENE = {
    "items": dict.fromkeys(RELICS),
    "entities": {
        "hero": {"character": {}},
        **{f"pile-{relic}": {"loot": relic} for relic in RELICS[:3]},
        **{f"the-{relic}": {"item": relic, "inventory": {}} for relic in RELICS[3:]},
    },
}


class Client:
    def __init__(self, test):
        self.socket = socket.socket(socket.AF_UNIX)
        test.addCleanup(self.socket.close)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(str(test.folder / "room.sock"))
        self.lines = Lines(self.socket)

    def send(self, request):
        try:
            self.socket.sendall(as_line(request))
        except ConnectionError:
            pass

    def receive(self, *types):
        """The next message of one of these types, or None if the room hangs up."""
        while (line := self.lines.next()) is not None:
            if (message := json.loads(line))["type"] in types:
                return message
        return None

    def ask(self, request):
        self.send(request)
        return self.receive("result", "welcome", "refused")


class RoomCase(CliTest):
    def setUp(self):
        super().setUp()
        self.write("room.json", SCENE)

    def open_room(self, *options, **popen):
        room = self.start("room", "room.json", "--socket", "room.sock", *options, **popen)
        self.log = Lines(room.stderr)
        self.assertIn("is open", self.log.next())
        return room

    def join(self, name):
        client = Client(self)
        client.welcome = client.ask({"join": name})
        self.assertEqual(client.welcome["type"], "welcome", client.welcome)
        return client


class SocketTest(RoomCase):
    def test_only_its_owner_can_open_the_socket(self):
        self.open_room(umask=0)
        self.assertEqual((self.folder / "room.sock").stat().st_mode & 0o077, 0)

    def test_it_takes_over_a_dead_socket_but_not_a_live_one(self):
        first = self.open_room()
        self.assertIn("already", self.satchel("room", "room.json", "--socket", "room.sock", status=2).stderr)
        self.join("ana")
        first.kill()
        first.wait()
        self.open_room()
        self.join("ana")

    def test_it_leaves_other_files_alone(self):
        for path in ("game.yaml", "no/room.sock", "x" * 200):
            self.assertIn(path, self.satchel("room", "room.json", "--socket", path, status=2).stderr)
        self.satchel("check", "game.yaml")

    def test_one_that_cannot_listen_leaves_its_saves_alone(self):
        room = self.open_room("--saves", "saves")
        room.terminate()
        room.wait()
        before = self.read("saves/room.jsonl")
        self.write("patched.json", {"entities": {"hero": {"character": {}}}})
        self.satchel("room", "patched.json", "--socket", "no/room.sock", "--saves", "saves", status=2)
        self.assertEqual(self.read("saves/room.jsonl"), before)

    def test_two_rooms_cannot_share_saves(self):
        self.open_room("--saves", "saves")
        self.satchel("room", "room.json", "--socket", "other.sock", "--saves", "saves", status=2)

    def test_the_clock_runs_while_nobody_acts(self):
        spring = {"hooks": {"tick": ["pay 1"]}, "wallet": {}}
        # In nanoseconds, this time would not fit in 64 bits.
        self.write("room.json", {"snapshot": True, "$time": 10**11, "tickSeconds": 0.02,
                                 "entities": {"hero": {"character": {}}, "spring": spring}})
        self.open_room()
        ana = self.join("ana")
        while ana.receive("delta")["entities"].get("spring", {}).get("wallet", {"coins": 0})["coins"] < 3:
            pass

    def test_signals_stop_it_cleanly(self):
        for count, stop in enumerate((signal.SIGINT, signal.SIGTERM), 1):
            room = self.open_room("--saves", "saves")
            ana = self.join("ana")
            ana.ask(f"take {RELICS[count]}")
            self.assertTrue(ana.ask(f"has {RELICS[1]}")["value"])
            room.send_signal(stop)
            self.assertEqual(room.wait(PATIENCE), 0)
            self.assertIsNone(ana.receive("result"))
            self.assertFalse(self.exists("room.sock"))


class ClientTest(RoomCase):
    def setUp(self):
        super().setUp()
        self.open_room()
        self.ana = self.join("ana")

    def assert_ana_plays_on(self):
        for verb in ("take", "drop"):
            self.assertTrue(self.ana.ask(f"{verb} relic-5")["ok"])

    def test_join_relays_steps_and_she_keeps_what_she_took(self):
        self.satchel("join", "room.sock", "bo", stdin="take relic-0")
        messages = json_lines(self.satchel("join", "room.sock", "bo", stdin="has relic-0\r\n\nadd relic-1\n").stdout)
        results = [message for message in messages if message["type"] == "result"]
        self.assertEqual([result.get("value", result.get("error")) for result in results], [True, None, "not-allowed"])
        self.assertFalse(self.ana.ask("take relic-0")["ok"])
        self.assertIn("refused", self.satchel("join", "room.sock", "ana", status=1).stdout)

    def test_bad_names_and_greetings_are_refused(self):
        names = ["ana", "", "../up", "a/b", "a b", "1st", "é", "a" * 65, "a\0", "constructor", "pile-relic-0",
                 "inventory", 3, None]
        for greeting in [*({"join": name} for name in names), "look", "{", b"\xff", b'{"a":' * 999]:
            with self.subTest(str(greeting)[:30]):
                self.assertEqual(Client(self).ask(greeting)["type"], "refused")
        self.assert_ana_plays_on()

    def test_a_client_acts_only_as_her_own_player(self):
        for request in ("wait 1", "as ana look", "dump", "undo", "join cy", {"load": {}},
                        {"step": "add relic-0", "role": "author"}, {"step": "look", "observe": ["hash"]}):
            self.assertEqual(self.ana.ask(request).get("error"), "not-allowed", request)

    def test_rubbish_gets_errors(self):
        bo, chance = self.join("bo"), random.Random(1)
        for _ in range(200):
            self.assertFalse(bo.ask(b"?" + chance.randbytes(40).replace(b"\n", b""))["ok"])
        self.assert_ana_plays_on()

    def test_an_endless_line_is_dropped_with_its_limit(self):
        self.join("bo").send(b"x" * (8 * MIB))
        self.assertRegex(self.log.next(), r"bo.*\d MiB")
        self.assert_ana_plays_on()

    def test_a_client_that_floods_and_never_reads_is_dropped(self):
        bo = self.join("bo")
        flood = threading.Thread(target=bo.send, args=[b"help\n" * 200_000])
        flood.start()
        while flood.is_alive():
            self.assert_ana_plays_on()
        self.assertRegex(self.log.next(), r"bo.*\d MiB")

    def test_clients_that_stall_or_vanish_hold_up_nobody(self):
        Client(self)
        Client(self).socket.sendall(b'{"join": "c')
        bo = self.join("bo")
        bo.socket.sendall(b"take relic-0\ntake relic-1")
        self.assert_ana_plays_on()
        bo.socket.close()
        wait_until(lambda: Client(self).ask({"join": "bo"})["type"] == "welcome", "her name to be free")
        self.assertTrue(self.ana.ask("take relic-1")["ok"])


class SavesTest(RoomCase):
    def reopen(self, names, **popen):
        """Gives the room, its clients and what each carries, having checked that every relic exists once."""
        room = self.open_room("--saves", "saves", **popen)
        clients = {name: self.join(name) for name in names}
        carried = {}
        for name, client in clients.items():
            slots = client.receive("owned")["parts"]["inventory"]["slots"]
            carried[name] = [stack["item"] for stack in slots if stack]
        things = [entity.get("loot", entity) for entity in client.welcome["entities"].values()]
        lying = [thing["item"] for thing in things if "item" in thing]
        self.assertEqual(Counter(sum(carried.values(), lying)), Counter(RELICS))
        return room, clients, {name: set(relics) for name, relics in carried.items()}

    def test_saves_without_their_last_line_break_lose_nothing(self):
        saves = self.folder / "saves/room.jsonl"
        room, clients, _ = self.reopen(["ana"])
        self.assertTrue(clients["ana"].ask(f"take {RELICS[0]}")["ok"])
        # The first restart reads several lines, and rewrites them as one.
        for lines_kept in (None, 1):
            room.kill()
            room.wait(PATIENCE)
            saves.write_text("\n".join(saves.read_text().splitlines()[:lines_kept]))
            room, _, carried = self.reopen(["ana"])
            self.assertEqual(carried["ana"], {RELICS[0]})

    def test_a_failed_write_is_never_acknowledged(self):
        for size in (3000, 5001):
            room, clients, carried = self.reopen(["ana"], preexec_fn=capped(file_size=size))
            held = carried["ana"]
            for relic in RELICS * 50:
                result = clients["ana"].ask(f"{'drop' if relic in held else 'take'} {relic}")
                if not (result and result["ok"]):
                    break
                held ^= {relic}
            self.assertEqual(room.wait(PATIENCE), 2)
            self.assertIn("saves", self.log.next())
            room, _, carried = self.reopen(["ana"])
            self.assertEqual(carried["ana"], held)
            room.kill()
            room.wait()

    def test_kills_lose_nothing_acknowledged_and_copy_nothing(self):
        names, chance = ["ana", "bo", "cy"], random.Random(1)
        acknowledged = {name: set() for name in names}
        in_doubt = {name: set() for name in names}

        def play(name, client, moves):
            """Gives the number of changes that were acknowledged before the room died."""
            changes = 0
            with client.socket:
                while True:
                    relic = moves.choice(RELICS)
                    in_doubt[name] = {relic}
                    result = client.ask(f"{'drop' if relic in acknowledged[name] else 'take'} {relic}")
                    if result is None:
                        return changes
                    if result["ok"]:
                        acknowledged[name] ^= {relic}
                        changes += 1

        changes = 0
        room, clients, _ = self.reopen(names)
        for kill in range(KILLS):
            with room, ThreadPoolExecutor(len(names)) as pool:
                games = [pool.submit(play, name, clients[name], random.Random(chance.random())) for name in names]
                time.sleep(chance.uniform(0, 0.08))
                room.kill()
            changes += sum(game.result() for game in games)
            self.assertEqual(room.returncode, -signal.SIGKILL)
            room, clients, carried = self.reopen(names)
            for name in names:
                self.assertLessEqual(carried[name] ^ acknowledged[name], in_doubt[name], f"{name}, after kill {kill}")
            acknowledged.update(carried)
        self.assertGreater(changes, 0)
