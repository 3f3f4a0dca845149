"""Runs a program, by default satchel, on a pseudo-terminal."""

import fcntl
import os
import pty
import re
import struct
import termios

from support import PATIENCE, read_some, wait_until

COLOUR = r"\x1b\[[0-9;]*m"


class Terminal:
    def __init__(self, test, *arguments, env=None, **options):
        self.master, slave = pty.openpty()
        test.addCleanup(os.close, self.master)
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        self.process = test.start(
            *arguments,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "", "HOME": str(test.folder), **(env or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(slave, termios.TIOCSCTTY, 0),
            **{"stdin": slave, "stdout": slave, "stderr": slave, **options},
        )
        os.close(slave)
        self.unread = b""

    def until(self, pattern):
        """Gives what was shown up to the end of the first match."""
        while not (match := re.search(pattern.encode(), self.unread)):
            if not (more := read_some(self.master)):
                raise AssertionError(f"it ended without showing {pattern!r}: {self.unread!r}")
            self.unread += more
        shown, self.unread = self.unread[: match.end()], self.unread[match.end() :]
        return shown.decode()

    def press(self, keys):
        """Waits for the line editor to take over the terminal, since keys sent earlier are read as a line."""
        wait_until(lambda: not termios.tcgetattr(self.master)[3] & termios.ICANON, "the line editor")
        os.write(self.master, keys.encode())

    def enter(self, keys):
        """Gives what was shown up to the next prompt."""
        self.press(keys + "\r")
        return self.until(r"\n> ")

    def rest(self):
        while more := read_some(self.master):
            self.unread += more
        self.process.wait(PATIENCE)
        return self.unread.decode()
