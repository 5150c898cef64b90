"""Machines of a test's own, as Linux network namespaces with no way out."""

import ctypes
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.other_browsers.needs import need

CLONE_NEWNET = 0x40000000


def _enter(namespace):
    # Python has os.setns only from 3.12.
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


class Machine:
    def __init__(self, pid):
        self.pid = pid

    @contextmanager
    def inside(self):
        """Sockets opened and programs started meanwhile belong to this machine for good."""
        with (
            Path("/proc/thread-self/ns/net").open() as outside,
            Path(f"/proc/{self.pid}/ns/net").open() as mine,
        ):
            _enter(mine)
            try:
                yield
            finally:
                _enter(outside)

    def ip(self, command):
        with self.inside():
            subprocess.run(["ip", *command.split()], check=True)

    def bring_up(self, adapter, address):
        self.ip(f"address add {address} dev {adapter}")
        self.ip(f"link set {adapter} up")


@contextmanager
def machine():
    """It has no name, and lasts only while a pipe is open, so even a killed test leaves nothing."""
    if sys.platform != "linux":
        pytest.skip("Only Linux has network namespaces.")
    need(shutil.which("ip"), "ip isn't installed (on Debian: apt install iproute2).")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = ["unshare", "--net", "sh", "-c", "echo made && exec cat"]
    with subprocess.Popen(command, text=True, **pipes) as holder:
        if not holder.stdout.readline():
            pytest.skip(f"A network namespace can't be made here: {holder.stderr.read().strip()}")
        made = Machine(holder.pid)
        made.ip("link set lo up")
        yield made
