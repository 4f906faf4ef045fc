"""A league's standings, each with its interval."""

from matplotlib import font_manager

from tiengow.bots import League
from tiengow.core.errors import RulesError, of_type
from tiengow.plots.style import LINE, MUTED, Plot, axes, colour_of_interval

_LONGEST_NAME = 22
_CHINESE_FONTS = ("Noto Sans CJK", "PingFang", "Hiragino Sans", "Microsoft JhengHei", "Microsoft YaHei", "WenQuanYi")


def standings(league: League) -> Plot:
    """Plot each finisher's edge and 95% interval, best first. An interval wholly on one side of 0 has colour."""
    of_type("league", league, League, "what tg.bots.league gives")
    if not league.standings:
        raise RulesError("There are no standings to plot: fewer than two bots finished.")
    shown = league.standings
    label = "Points a hand (95%)"
    if any(standing.bot in league.notes for standing in shown):
        label += "\n* Its file did not run whole"
    ax = axes(0.9 + 0.2 * len(shown), x=label)
    for place, standing in enumerate(shown):
        colour = colour_of_interval(*standing.interval)
        ax.errorbar(standing.edge, place, xerr=standing.error, fmt="o", markersize=4, color=colour)
    # Matplotlib's own font has no Chinese, and it complains of any other that is named but missing.
    fonts = sorted(name for name in font_manager.get_font_names() if name.startswith(_CHINESE_FONTS))
    names = [_shortened(bot) + (" *" if bot in league.notes else "") for bot, *_ in shown]
    ax.set_yticks(range(len(shown)), names, fontsize=9, fontfamily=["sans-serif", *fonts], parse_math=False)
    ax.set_ylim(len(shown) - 0.4, -0.6)
    ax.grid(axis="y", color=LINE, linewidth=0.4)
    ax.axvline(0, color=MUTED, linewidth=0.6, zorder=1)
    values = ", ".join(f"{bot} {edge:+.2f} ± {error:.2f}" for bot, edge, error, _ in shown)
    return Plot(ax, f"Points a hand, over {league.hands:,} hands each: {values}.")


def _shortened(name: str) -> str:
    """Return a name with its middle left out if it is long. Either end may be what tells two names apart."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"
