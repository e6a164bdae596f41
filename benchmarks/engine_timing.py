"""What the engine's benchmarks share. Import it before NumPy, so that BLAS takes one thread."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

for _library in ("OMP", "OPENBLAS", "MKL"):
    os.environ[f"{_library}_NUM_THREADS"] = "1"
os.environ["VECLIB_MAXIMUM_THREADS"] = "1"

T = TypeVar("T")


def cpu_seconds(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The least CPU time of some runs, and what the last returned."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
