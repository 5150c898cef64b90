"""Long calculations run in a low-priority process of their own, so no tap waits for them."""

import os
import subprocess
import sys
from pathlib import Path

import rules

LOWEST_PRIORITY = 19


def spawn(
    module: str, *arguments: str | Path, with_packages: bool = False
) -> subprocess.Popen[bytes]:
    """Run a module of ours. Unless asked, it sees no installed package, Django included."""
    options = [] if with_packages else ["-S"]
    process = subprocess.Popen(
        [sys.executable, *options, "-m", module, *arguments],
        cwd=Path(rules.__file__).parent.parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )
    if hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, process.pid, LOWEST_PRIORITY)
    return process
