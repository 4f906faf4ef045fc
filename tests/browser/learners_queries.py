"""Thirty queries that a model wrote as a learner, before the ranking was tuned and without seeing it.

Each has a pattern for the addresses that answer it.
"""

ENGLISH = {
    "how do you win": "how-do-i-win|last-trick",
    "can i pass": "can-i-pass|#following",
    "why didnt my double six win": "why-did-my-tile|#following|early-death|same-suit",
    "who goes first": "who-deals|#the-deal",
    "tile order": "which-tile-is-highest|charts|suits.html|rules.html#the-tiles",
    "6-5": "tile-6-5",
    "double one": "tile-1-1",
    "4 and 2": "tile-4-2",
    "goose": "tile-3-1",
    "gee joon": "#supreme$",
    "梅花": "tile-5-5",
    "same number who wins": "who-wins-a-tie|same-suit",
    "no tricks how much do i pay": "how-much-does|four-stacks|rules.html#scoring",
    "dealer pays double?": "banker-counts-double|#the-banker|how-much-does",
    "scorring": "scoring",
    "can i play two pairs at once": "what-can-i-lead|#leading|#quadruples",
    "won all 8": "slam",
    "print cheat sheet": "cheat-sheet|card.html",
    "no internet": "offline",
    "is this gambling ok for school": "a-note-on-the-game",
    "how old is this game": "timeline",
    "bagchen rules": "family/bagchen",
    "mongolian dominoes": "family/(daaluu|khorol)",
    "tips for beginners": "any-tips|strategy",
}
CHINESE = {
    "點玩": "start-to-play|first-hand|rules.html",
    "邊隻牌最大": "which-tile-is-highest|#the-tiles",
    "至尊": "#supreme$",
    "計分": "#scoring|calculator",
    "連莊": "#streak|#the-banker",
    "可以唔打大啲嗎": "must-i-beat|#following",
}
