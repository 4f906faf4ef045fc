"""Train the master from nothing, and write its weights: `python -m tools.train_master`. A stopped run carries on."""

import argparse
import os
import tempfile
from pathlib import Path

from torch import multiprocessing

from tiengow.bots.master.network import WEIGHTS
from tools.train_master.worker import WORKERS, train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=19_000)
    parser.add_argument("--checkpoint", type=Path, default=Path("_build/master.pt"))
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    options.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    # glibc would give each step's large arrays back to the system, which costs a third of the time.
    os.environ.update(MALLOC_MMAP_THRESHOLD_="1000000000", MALLOC_TRIM_THRESHOLD_="2000000000")
    with tempfile.TemporaryDirectory() as folder:
        multiprocessing.spawn(train, (options, Path(folder, "meeting")), WORKERS)


if __name__ == "__main__":
    main()
