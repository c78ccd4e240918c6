"""Starts `companion` again and again, as real processes that need not load its code each time."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

from tests.helpers import ROOT, Running


class _Child:
    """As much of a Popen as Running uses."""

    def __init__(self, line):
        (their_in, our_in), (our_out, their_out) = os.pipe(), os.pipe()
        socket.send_fds(line, [b"go"], [their_in, their_out])
        os.close(their_in)
        os.close(their_out)
        self.stdin, self.stdout = os.fdopen(our_in, "w"), os.fdopen(our_out)
        self._line, self._pid = line, int(line.recv(16))

    def kill(self):
        if self._pid:
            os.kill(self._pid, signal.SIGKILL)

    def wait(self):
        if self._pid:
            self._pid = None
            self._line.send(b"reap")
            assert int(self._line.recv(16)) == -signal.SIGKILL


@contextmanager
def forking(*args):
    """Yields a function that starts one more, which must be killed before the next."""
    ours, theirs = socket.socketpair()
    command = [sys.executable, "-m", "tests.faults.forking", *args, "--json"]
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE, cwd=ROOT), ours:
        theirs.close()
        yield lambda: Running(process=_Child(ours))


def _serve():
    from companion.cli import main, play  # noqa: F401

    line = socket.socket(fileno=os.dup(0))
    while pipes := socket.recv_fds(line, 16, 2)[1]:
        if not (child := os.fork()):
            for number, pipe in enumerate(pipes):
                os.dup2(pipe, number)
            os._exit(main.main(sys.argv[1:]))
        for pipe in pipes:
            os.close(pipe)
        line.send(b"%d" % child)
        line.recv(16)
        line.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


if __name__ == "__main__":
    _serve()
