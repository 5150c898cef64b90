"""Long calculations run in a low-priority process of their own, so no tap waits for them."""

import os
import subprocess
import sys
from pathlib import Path

import rules

LOWEST_PRIORITY = 19


def spawn(module: str, *arguments: str | Path) -> subprocess.Popen[bytes]:
    """Run a module of `rules`. With -S it sees no installed package, Django included."""
    process = subprocess.Popen(
        [sys.executable, "-S", "-m", module, *arguments],
        cwd=Path(rules.__file__).parent.parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )
    if hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, process.pid, LOWEST_PRIORITY)
    return process
