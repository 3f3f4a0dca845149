"""Clients of one room, each sending its next command when the last is answered."""

import json
import select
import socket
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from measure import SATCHEL, Command, row

# One changes what all can see, two change only containers, and one is a question.
COMMANDS = [b"take pile%d 1\n", b"move 0 to 1 # %d\n", b"put 1 in chest # %d\n", b"count coin # %d\n"]
SECONDS = 2.0


@dataclass
class Client:
    number: int
    connection: socket.socket
    sent: int = 0
    sent_at: float = 0.0
    unread: bytes = b""

    def send_next(self) -> None:
        self.sent_at = time.perf_counter()
        self.connection.sendall(COMMANDS[self.sent % len(COMMANDS)] % self.number)
        self.sent += 1

    def is_answered(self) -> bool:
        lines, _, self.unread = (self.unread + self.connection.recv(1 << 20)).rpartition(b"\n")
        if b'"ok":false' in lines:
            raise RuntimeError(f"a command was refused: {lines[-300:]!r}")
        return b'{"type":"result"' in lines


def write_scene(path: Path, bystanders: int) -> Path:
    entities: dict[str, object] = {"hero": {"character": {}}, "chest": {"holder": {}}}
    entities |= {f"pile{n}": {"loot": {"item": "coin", "count": 1_000_000}} for n in range(64)}
    entities |= {f"rock{n}": {"loot": "coin"} for n in range(bystanders)}
    path.write_text(json.dumps({"items": {"coin": {"maxStack": 1_000_000}}, "entities": entities}))
    return path


def latencies(address: Path, count: int) -> list[float]:
    clients: dict[int, Client] = {}
    poller = select.epoll()
    for number in range(count):
        client = Client(number, socket.socket(socket.AF_UNIX))
        client.connection.connect(str(address))
        client.connection.sendall(b'{"join": "p%d"}\n\n' % number)
        while not client.is_answered():
            pass
        clients[client.connection.fileno()] = client
        poller.register(client.connection, select.EPOLLIN)
    for client in clients.values():
        client.send_next()
    times: list[float] = []
    end = time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        for descriptor, _ in poller.poll():
            if (client := clients[descriptor]).is_answered():
                times.append(time.perf_counter() - client.sent_at)
                client.send_next()
    return sorted(times)


def measure_room(folder: Path, clients: int, saves: bool, bystanders: int) -> None:
    address = folder / "room.sock"
    command: Command = [SATCHEL, "room", write_scene(folder / "scene.json", bystanders), "--socket", address]
    command += ["--saves", folder / f"saves-{clients}-{bystanders}"] if saves else []
    with subprocess.Popen(command, stderr=subprocess.PIPE) as room:
        assert room.stderr
        room.stderr.readline()
        try:
            times = latencies(address, clients)
        finally:
            room.terminate()
    work = f"A room, {clients} client{'s' * (clients > 1)}{', `--saves`' * saves}{f', {bystanders:,} more entities' * (bystanders > 0)}"
    row(work, f"{len(times) / SECONDS:,.0f} commands/s", f"99th percentile {times[len(times) * 99 // 100] * 1000:.2f} ms")


def rooms(folder: Path) -> None:
    for saves in (False, True):
        for clients, bystanders in ((1, 0), (1, 100_000), (64, 0)):
            measure_room(folder, clients, saves, bystanders)
