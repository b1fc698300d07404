"""Runs the release binary, and measures it."""

import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BURYSU = os.environ.get("BURYSU", str(Path(__file__).parent.parent / "target/release/burysu"))


@dataclass
class Run:
    answer: Any
    seconds: float
    megabytes: float
    cpu_seconds: float


def burysu(arguments: str, *lines: str, **environment: str) -> Run:
    command = [BURYSU, *arguments.split(), "--json", *(word for line in lines for word in ("-e", line))]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        assert process.stdout
        answer = json.load(process.stdout)
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{' '.join(command)} failed")
    return Run(answer, time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6, usage.ru_utime + usage.ru_stime)
