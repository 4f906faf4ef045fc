"""Measure every claim of the strategy chapter, and write the figures to tiengow/plots/strategy.json.

It takes about six minutes of one core.

    python benchmarks/strategy.py
"""

import json
from pathlib import Path

from tiengow.plots import strategy

HANDS = 30_000

if __name__ == "__main__":
    results = strategy.measure(HANDS, seed="strategy")
    lines = ",\n".join(
        json.dumps([*row, round(mean, 3), round(error, 3), cases]) for row, (mean, error, cases) in results.items()
    )
    stored = Path(strategy.__file__).with_suffix(".json")
    stored.write_text(f'{{"hands": {HANDS}, "rows": [\n{lines}\n]}}\n', encoding="utf-8")
    print(lines)
