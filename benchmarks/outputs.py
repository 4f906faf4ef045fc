"""How much standing alone adds to the notebooks' stored outputs: python benchmarks/outputs.py"""

import json
from pathlib import Path
from statistics import median

from tiengow.draw.output import as_drawn
from tiengow.site.publish.notebooks import notebooks_in

added: dict[str, list[float]] = {}
for path in notebooks_in(Path(__file__).parents[1] / "notebooks"):
    for cell in json.loads(path.read_bytes())["cells"]:
        for output in cell.get("outputs", []):
            html = "".join(output.get("data", {}).get("text/html", ""))
            if "data-tg-style" in html:
                drawn = as_drawn(html)
                kind = "an activity" if "tg-activity" in drawn else "a drawing"
                if 'class="tg-felt tg-table' in drawn:
                    kind += " with the playing table"
                added.setdefault(kind, []).append((len(html.encode()) - len(drawn.encode())) / 1000)

for kind, sizes in sorted(added.items()):
    print(f"{kind:36} {len(sizes):4} outputs: median {median(sizes):.1f} kB, largest {max(sizes):.1f} kB")
