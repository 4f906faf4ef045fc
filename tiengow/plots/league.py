"""A league's standings, each with its interval."""

from matplotlib import font_manager

from tiengow.bots import League
from tiengow.core.errors import RulesError, quote
from tiengow.plots.style import CINNABAR, JADE, LINE, MUTED, Plot, axes

_LONGEST_NAME = 22
_CHINESE_FONTS = ("Noto Sans CJK", "PingFang", "Hiragino Sans", "Microsoft JhengHei", "Microsoft YaHei", "WenQuanYi")


def standings(league: League) -> Plot:
    """Each finisher's edge and 95% interval, best first. One whose interval lies wholly on one side of 0 has colour."""
    if not isinstance(league, League):
        raise RulesError(f"league is what tg.bots.league gives, not {quote(league)}.")
    if not league.standings:
        raise RulesError("There are no standings to plot: fewer than two bots finished.")
    shown = league.standings
    starred = "\n* Its file did not run whole" if any(each.bot in league.notes for each in shown) else ""
    drawn = axes(0.9 + 0.2 * len(shown), x=f"Points a hand (95%){starred}")
    for at, each in enumerate(shown):
        low, high = each.interval
        colour = JADE if low > 0 else CINNABAR if high < 0 else MUTED
        drawn.errorbar(each.edge, at, xerr=each.error, fmt="o", markersize=4, color=colour)
    # Matplotlib's own font has no Chinese, and it complains of any other that is named but missing.
    fonts = sorted(name for name in font_manager.get_font_names() if name.startswith(_CHINESE_FONTS))
    names = [_shortened(each.bot) + (" *" if each.bot in league.notes else "") for each in shown]
    drawn.set_yticks(range(len(shown)), names, fontsize=9, fontfamily=["sans-serif", *fonts], parse_math=False)
    drawn.set_ylim(len(shown) - 0.4, -0.6)
    drawn.grid(axis="y", color=LINE, linewidth=0.4)
    drawn.axvline(0, color=MUTED, linewidth=0.6, zorder=1)
    values = ", ".join(f"{each.bot} {each.edge:+.2f} ± {each.error:.2f}" for each in shown)
    return Plot(drawn, f"Points a hand, over {league.hands:,} hands each: {values}.")


def _shortened(name: str) -> str:
    """Both ends are kept, since either may be what tells two names apart."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"
