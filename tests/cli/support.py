"""What the tests of the command line share. SATCHEL names the binary."""

import json
import os
import resource
import select
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

if "SATCHEL" not in os.environ:
    raise RuntimeError("set SATCHEL to the path of the satchel binary")

SATCHEL = os.path.abspath(shutil.which(os.environ["SATCHEL"]) or os.environ["SATCHEL"])
HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parent.parent
MIB = 1 << 20
# Seconds after which a wait counts as a hang.
PATIENCE = 60
# The shortest way to the goal of scenes/cellar.yaml.
PLAN = ["open Chest", "take Gold key from Chest", "use Gold key on Door", "go down", "take Gem"]
# A sanitizer reserves terabytes of addresses and holds freed memory back, so memory cannot be judged.
IS_SANITIZED = any(mark in Path(SATCHEL).read_bytes() for mark in (b"__asan_init", b"__tsan_init"))


def each(*steps):
    """The arguments that give each step after its own -e."""
    return [word for step in steps for word in ("-e", step)]


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def as_line(request):
    if isinstance(request, bytes):
        return request + b"\n"
    return (request if isinstance(request, str) else json.dumps(request)).encode() + b"\n"


def capped(file_size=None, memory=None):
    """A preexec_fn that caps, in bytes, the files that a process writes and its memory."""

    def apply():
        if file_size is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
        if memory is not None and not IS_SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

    return apply


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.002)
    return result


def peak_memory(process):
    """In bytes, of a process that is still running."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024


def read_some(descriptor):
    """Gives b"" at the end, and fails rather than hangs."""
    if not select.select([descriptor], [], [], PATIENCE)[0]:
        raise AssertionError("gave up waiting for output")
    try:
        return os.read(descriptor, 1 << 16)
    except OSError:  # How a terminal or a reset socket ends.
        return b""


class Lines:
    """Reads the lines of a pipe or a socket as they come."""

    def __init__(self, stream):
        self.stream = stream
        self.pending = b""

    def next(self):
        """Gives None at the end; a line that was cut off does not count."""
        while b"\n" not in self.pending:
            if not (more := read_some(self.stream.fileno())):
                return None
            self.pending += more
        line, self.pending = self.pending.split(b"\n", 1)
        return line.decode()


class Conversation:
    """A running server that answers each line with a line of JSON."""

    def __init__(self, process):
        self.process = process
        self.lines = Lines(process.stdout)

    def send(self, request):
        self.process.stdin.write(as_line(request))
        self.process.stdin.flush()

    def ask(self, request):
        self.send(request)
        return json.loads(self.lines.next())

    def finish(self):
        self.process.stdin.close()
        return self.process.wait(PATIENCE)


class CliTest(unittest.TestCase):
    """Gives each test a folder of its own, with scenes/cellar.yaml in it as game.yaml."""

    maxDiff = None

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="satchel-"))
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copy(HERE / "scenes" / "cellar.yaml", self.folder / "game.yaml")

    def write(self, name, content):
        """Writes bytes or text as they are, and anything else as JSON. Gives the name."""
        if not isinstance(content, bytes):
            content = (content if isinstance(content, str) else json.dumps(content)).encode()
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return name

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def exists(self, name):
        return (self.folder / name).exists()

    def satchel(self, *arguments, status=0, stdin=b"", env=None, **options):
        """Runs it to its end. A `status` of None allows any but a crash. Its output must be UTF-8."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": self.folder, **options}
        done = subprocess.run(
            [SATCHEL, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            env={**os.environ, **(env or {})},
            timeout=PATIENCE,
            **options,
        )
        done.stdout, done.stderr = (done.stdout or b"").decode(), (done.stderr or b"").decode()
        account = f"satchel {str(arguments)[:300]}\n{done.stdout[-600:]}\n{done.stderr[:900]}"
        self.assertIn(done.returncode, (0, 1, 2, 3) if status is None else (status,), account)
        return done

    def data(self, *arguments, **options):
        return json.loads(self.satchel(*arguments, "--format", "json", **options).stdout)

    def hash_of(self, *arguments, **options):
        return self.data("dump", *arguments, **options)["hash"]

    def start(self, *arguments, program=SATCHEL, **options):
        """Starts it, on pipes by default. It is killed when the test ends."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen([program, *map(str, arguments)], cwd=self.folder, **{**pipes, **options})
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def snapshot(self, *steps, scene="game.yaml", name="world.json"):
        self.satchel("run", scene, *each(*steps), "--snapshot", name)
        return name
