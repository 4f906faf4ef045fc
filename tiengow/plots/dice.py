"""Where the dice banker's edge comes from."""

from tiengow import dice
from tiengow.core.tiles import FACES, by_rank
from tiengow.plots.style import CINNABAR, INK, JADE, LINE, Plot, axes


def banker_edge(tie: str = "push") -> Plot:
    """Plot the banker's average gain after each opening throw."""
    ranks = [equals[0] for equals in by_rank(FACES)]
    edges = [float(dice.edge_after(throw, tie)) for throw in ranks]
    # A gap parts the civil throws from the military ones.
    places = [place + 1 if throw.suit == "military" else place for place, throw in enumerate(ranks)]
    ax = axes(5.0, x="Banker's average gain, per point")
    bars = ax.barh(places, edges, color=[JADE if edge > 0 else CINNABAR for edge in edges], height=0.68)
    ax.bar_label(bars, [f"{edge:+.2f}".replace("-", "−") for edge in edges], padding=3, color=INK, fontsize=9)
    ax.set_yticks(places, [throw.name for throw in ranks])
    ax.set_xticks([-1, 0, 1])
    ax.set(xlim=(-1.5, 1.5), ylim=(places[-1] + 0.8, -0.8))
    ax.axvline(0, color=LINE, linewidth=1)
    values = ", ".join(f"{throw.name} {edge:+.2f}" for throw, edge in zip(ranks, edges, strict=True))
    return Plot(ax, f"The banker's average gain after each opening throw: {values}.")
