"""What each word of the table means, for the glossary. Those in `names.TERMS` have their Chinese there."""

from tiengow.core.language import N_, NP_

DEFINITIONS = {
    "banker": N_("The player who leads first in a hand, and whose payments are multiplied."),
    NP_("a headword", "bonus"): N_(
        "Points paid at once by everyone, for a led Supreme or a winning quadruple before the last trick."
    ),
    "capture": N_("Winning the last trick with the Six over a led Three. The captured player pays every loser’s debt."),
    "civil": N_("The suit of eleven faces that rank by name. There are two tiles of each."),
    "Civil Supreme": N_(
        "A house rule that makes a led pair of Red Mallet Sixes a Supreme. Only the 6-1 pair beats it."
    ),
    NP_("a headword", "debt"): N_("What a loser owes the winner for falling short of par."),
    "discard": N_("To give tiles face down. They cannot win the trick."),
    NP_("a headword", "duck"): N_("To discard when you could have won."),
    NP_("a headword", "early death"): N_("The rule that a player with no stack cannot win a last trick of one tile."),
    NP_("a headword", "factor"): N_("A number that a payment is multiplied by. The banker’s is the term plus one."),
    NP_("a headword", "family"): N_(
        "One of the four top civil tiles with its military partners, such as Heaven with the Nines."
    ),
    "finish": N_(
        "To win the last trick, and so the hand. A special finish, such as one with the Supreme, multiplies the score."
    ),
    "grand slam": N_(
        "A slam that ends on a set, a single that no unseen tile beats, or a single 2-1 or 5-1. "
        "The banker’s opening lead can rule it out."
    ),
    NP_("a headword", "hand"): N_(
        "The tiles that you hold. To play a hand is to play out everyone’s, and whoever takes the last trick wins it."
    ),
    "instant win": N_("A house rule by which a rare hand wins as soon as it is dealt."),
    NP_("a headword", "kind"): N_(
        "What a lead is, such as a civil pair. Only the same kind can beat it. Some writers count mixed pairs and "
        "the Supreme as two more suits."
    ),
    NP_("a headword", "lead"): N_("The first play of a trick."),
    "low finish": N_("Winning the last trick by leading the Three."),
    "military": N_("The suit of ten faces that rank by their pips. There is one tile of each."),
    NP_("a headword", "mixed pair"): N_("One civil and one military tile of a family."),
    NP_("a headword", "pair"): N_(
        "Two identical tiles, two military tiles of equal rank, a mixed pair, or the Supreme."
    ),
    NP_("a headword", "par"): N_("Four stacks, with which a loser neither pays nor collects."),
    NP_("a headword", "pip"): N_("One spot on a die or a tile."),
    NP_("a headword", "quadruple"): N_("A whole family, played together."),
    "quadruple bonus": N_("Paid at once for winning any trick but the last with a quadruple."),
    "quadruple finish": N_("Winning the last trick with a quadruple."),
    NP_("a headword", "set"): N_("Two, three or four tiles that may be led together; also all 32 tiles."),
    NP_("a headword", "slam"): N_("Winning all the tricks, and so all eight stacks."),
    "small slam": N_("A slam that is not grand."),
    "stack": N_("Four tiles, one from each player. A hand has eight."),
    NP_("a headword", "streak"): N_("A run of hands with the same banker."),
    "Supreme": N_(
        "The Six with the Three. Led, it cannot be beaten; otherwise it beats nothing. Also Supreme Treasure, 至尊寶."
        " Pai Gow players spell it Gee Joon."
    ),
    "Supreme bonus": N_("Paid at once to a player who leads the Supreme before the last trick."),
    "Supreme finish": N_("Winning the last trick by leading the Supreme."),
    NP_("a headword", "term"): N_("How many hands the banker has banked in a row, counting this one."),
    NP_("a headword", "throw"): N_("What two dice show, in either order. There are 21."),
    NP_("a headword", "trick"): N_("One play from each player. When a set is led, some writers call it a multi-trick."),
    NP_("a headword", "triple"): N_(
        "Three tiles of a family. A civil triple has two civil tiles, and a military triple two military."
    ),
    NP_("a headword", "wall"): N_("The shuffled tiles, face down in eight piles of four."),
}
