"""Where the dice banker's edge comes from."""

from tiengow import dice
from tiengow.core.tiles import FACES, by_rank
from tiengow.plots.style import CINNABAR, INK, JADE, LINE, Plot, axes


def banker_edge(tie: str = "push") -> Plot:
    """What each opening throw is worth to the banker."""
    ranks = [equals[0] for equals in by_rank(FACES)]
    edges = [float(dice.edge_after(throw, tie)) for throw in ranks]
    # A gap parts the civil throws from the military ones.
    places = [at + (throw.suit == "military") for at, throw in enumerate(ranks)]
    drawn = axes(5.0, x="Banker's average gain, per point")
    bars = drawn.barh(places, edges, color=[JADE if edge > 0 else CINNABAR for edge in edges], height=0.68)
    drawn.bar_label(bars, [f"{edge:+.2f}".replace("-", "−") for edge in edges], padding=3, color=INK, fontsize=9)
    drawn.set_yticks(places, [throw.name for throw in ranks])
    drawn.set_xticks([-1, 0, 1])
    drawn.set(xlim=(-1.5, 1.5), ylim=(places[-1] + 0.8, -0.8))
    drawn.axvline(0, color=LINE, linewidth=1)
    values = ", ".join(f"{throw.name} {edge:+.2f}" for throw, edge in zip(ranks, edges, strict=True))
    return Plot(drawn, f"The banker's average gain after each opening throw: {values}.")
