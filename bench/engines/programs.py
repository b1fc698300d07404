"""Runs other people's programs, and takes any complaint of theirs as a failure."""

import re
import subprocess
from pathlib import Path

COMPLAINT = re.compile(r"\b(error|warning|warn)\b", re.IGNORECASE)
# What they say of a machine with no screen, sound or graphics card.
OF_THE_MACHINE = re.compile(r"V-Sync|XIM|CUEW|HIPEW")


def expect(is_true: object, fault: str) -> None:
    if not is_true:
        raise SystemExit(f"FAILED: {fault}")


def run_cleanly(*command: str | Path, folder: Path | None = None) -> str:
    ran = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=600)
    has_complained = any(COMPLAINT.search(line) and not OF_THE_MACHINE.search(line) for line in ran.stdout.splitlines())
    expect(ran.returncode == 0 and not has_complained, f"{' '.join(map(str, command))}\n{ran.stdout[-4000:]}")
    return ran.stdout
