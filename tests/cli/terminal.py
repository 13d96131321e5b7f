"""minimo on a pseudo-terminal."""

import fcntl
import os
import pty
import select
import struct
import termios
import time

from harness import MINIMO, TIMEOUT_SECONDS


def take_terminal():
    os.setsid()
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Terminal:
    def __init__(self, test, *arguments, columns=80, rows=24, program=MINIMO, **environment):
        self.keyboard, self.device = pty.openpty()
        test.addCleanup(os.close, self.keyboard)
        test.addCleanup(os.close, self.device)
        fcntl.ioctl(self.device, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        self.first_settings = self.settings()
        self.shown = b""
        self.process = test.start(
            *arguments,
            program=program,
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
            preexec_fn=take_terminal,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "1", **environment},
        )

    def settings(self):
        return termios.tcgetattr(self.device)

    def read(self):
        is_ready = bool(select.select([self.keyboard], [], [], 0.05)[0])
        if is_ready:
            self.shown += os.read(self.keyboard, 1 << 16)
        return is_ready

    def read_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            has_ended = self.process.poll() is not None
            if not self.read() and has_ended and not condition() or time.monotonic() > deadline:
                raise AssertionError(f"waited in vain, and saw: {self.shown[-2000:]!r}")

    def expect(self, text):
        """Waits until the text is written anew."""
        seen = len(self.shown)
        self.read_until(lambda: text.encode() in self.shown[seen:])

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def finish(self):
        """Returns the exit status, and all that was written."""
        self.read_until(lambda: self.process.poll() is not None)
        while self.read():
            pass
        return self.process.returncode, self.shown.decode().replace("\r\n", "\n")
