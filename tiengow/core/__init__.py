"""The rules of Tien Gow and its relatives, on the standard library alone. `tiengow` exports the public names.

In the Hong Kong game four players hold eight tiles each. One leads a tile or a set, and each of the others gives as
many tiles: face up to beat it, or else face down. The trick's winner takes a *stack* for each tile that was led, and
leads next. Whoever takes the last trick wins the hand, and each loser settles with them against *par*, which is four
stacks. The *banker* leads first, and their payments are multiplied. A banker's *term* counts their hands in a row.

Only the game belongs here: nothing that draws, stores, links or knows of a page. Read the modules in this order.

The tiles
    tiles          The 21 faces and the set of 32; and Khorol's pictures.
    kinds          The kinds of lead, such as a civil pair.
    combinations   Which tiles go together, and which beat which: `Ranking`.

A hand
    tricks         Moves, plays and tricks.
    referee        What may lead and follow within one trick.
    rules          The options that tables differ on: `Rules`.
    deal           The start of a hand, and its checks.
    variant        What one game of the family may change.
    game           The trick loop: `Game`. If you read only one module, read this.
    view           What one seat knows.

The score
    result         Payments, and how a hand ended.
    scoring        Hong Kong's bonuses, debts, finishes and slams.
    instant_wins   Hands that win as they are dealt.
    settle         The score of a hand that was played at a real table.
    match          Hand after hand.

The family
    opening        Throws and choices before the first lead.
    variants/      The games. Begin with `ladders` and `hong_kong`; `bagchen` is the largest.

Text, in and out
    names          What the tiles are called.
    lexicon        What one typed name means.
    notation       Tiles as people type them.
    options        Rules as people type them.
    record         A hand as text.

Small tools, to look up when you meet them
    seats, chance, errors, language, words, display

`N_("...")` and `gettext("...")` mark text for translation, so read them as plain strings. On a first reading, skip
`point`, `opening`, `open_hand`, `face_down_leads` and `migrated`, which only Bagchen needs.
"""
