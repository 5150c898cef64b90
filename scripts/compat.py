"""Checks our JavaScript and CSS against the oldest browsers that we serve. See docs/browsers.md."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = Path("scripts/browser_lint")
MODULES = FOLDER / "node_modules"
# Each language's program, its configuration, and what its report calls a file and its faults.
LINTERS = {
    "js": ("eslint/bin/eslint.js", "eslint.config.js", "filePath", "messages"),
    "css": ("stylelint/bin/stylelint.mjs", "stylelint.config.js", "source", "warnings"),
}


def check_browsers() -> bool:
    """Needs the network only the first time, and when the lock file changes."""
    if not (npm := shutil.which("npm")):
        print("Checking against old browsers needs Node 18 or later, with npm.")
        return False
    if not _install(npm):
        return False
    with ThreadPoolExecutor() as pool:
        faults = [fault for found in pool.map(_faults, LINTERS) for fault in found]
    print("\n".join(faults) or "The oldest browsers can read all our JavaScript and CSS.")
    return not faults


def _install(npm: str) -> bool:
    lock = (ROOT / FOLDER / "package-lock.json").read_bytes()
    stamp = ROOT / MODULES / ".installed"
    if not stamp.exists() or stamp.read_bytes() != lock:
        install = [npm, "ci", "--no-audit", "--no-fund", "--loglevel=error"]
        if subprocess.run(install, cwd=ROOT / FOLDER, check=False).returncode:
            return False
        stamp.write_bytes(lock)
    return True


def _faults(language: str) -> list[str]:
    """What is too new in our files, and what the linter has failed to refuse in its sample."""
    program, config, file_key, faults_key = LINTERS[language]
    sample = FOLDER / f"too_new.{language}"
    command = ["node", MODULES / program, "--config", FOLDER / config, "-f", "json"]
    files = [f"static/{language}/*.{language}", sample.as_posix()]
    run = subprocess.run(
        [*command, *files], cwd=ROOT, capture_output=True, encoding="utf-8", check=False
    )
    try:
        report = json.loads(run.stdout or run.stderr)  # stylelint reports on the second.
    except ValueError:
        return [run.stdout + run.stderr]

    faults = []
    samples = (ROOT / sample).read_text(encoding="utf-8").splitlines()
    missed = dict(enumerate(samples[1:], start=2))
    for file in report:
        path = Path(file[file_key]).relative_to(ROOT)
        for fault in file[faults_key]:
            if path == sample:
                missed.pop(fault["line"], None)
            else:
                faults.append(f"{path}:{fault['line']}: {fault.get('message') or fault['text']}")
    return faults + [f"{sample}:{line}: Not refused: {text}" for line, text in missed.items()]


if __name__ == "__main__":
    sys.exit(not check_browsers())
