"""Score a hand that was played at a real table."""

from collections.abc import Iterable
from itertools import islice

from tiengow.core import scoring
from tiengow.core.deal import MAX_TERM, checked_counts
from tiengow.core.errors import RulesError, one_of, whole_number
from tiengow.core.language import N_, gettext
from tiengow.core.referee import needs_a_stack
from tiengow.core.result import Result
from tiengow.core.rules import Rules, checked_rules
from tiengow.core.seats import about, checked_names, checked_seat
from tiengow.core.words import stack_count


def settle(
    stacks: Iterable[int],
    winner: int,
    banker: int = 0,
    term: int = 1,
    rules: Rules | str | None = None,
    *,
    finish: str | None = None,
    captured: int | None = None,
    slam: str = "grand",
    bonuses: Iterable[tuple[int, str]] = (),
    names: Iterable[str] | None = None,
) -> Result:
    """Work out the Hong Kong payments, from the stacks and the seat that took the last trick.

    `finish` is "supreme", "quadruple", "low" or "capture"; a capture needs the `captured` seat.
    `slam`, "small" or "grand", counts only if the winner has every stack. Some rules have no grand one.
    `bonuses` lists (seat, "supreme" or "quadruple") for each one earned before the last trick.
    A hand that cannot have happened is refused, with the reason.
    """
    rules = checked_rules(rules)
    players = rules.players
    whole = rules.variant_spec.hand_size
    if not rules.variant_spec.hong_kong_scoring:
        raise RulesError(f"settle() does Hong Kong scoring. {rules.title} is scored by playing a Game.")
    won = checked_counts("stacks", stacks, players, 0, whole)
    names = checked_names(names, players)
    if sum(won) != whole:
        raise RulesError(gettext("The stacks add up to {count}, but a hand has {whole}.", count=sum(won), whole=whole))
    checked_seat("The winner's seat", winner, players)
    term = whole_number("The banker's term", term, 1, MAX_TERM)
    bank = scoring.Bank(checked_seat("The banker's seat", banker, players), term, rules)
    if finish is not None:
        one_of("finish", finish, scoring.FINISHES)
    one_of("slam", slam, scoring.SLAMS)
    _check_winner(names[winner], won[winner], finish, rules)
    _check_capture(won, winner, finish, captured, names)
    earned = _checked_bonuses(bonuses, won, names)
    _check_tiles(names[winner], won[winner], winner, finish, earned, rules)
    slam_made = scoring.slam_paid(slam, rules) if rules.slams and won[winner] == whole else None
    ends_grand = finish in scoring.TILES_IN_FEAT or (finish == "low" and "lowest" in rules.eight_singles)
    may_be_small = not rules.grand_slams or (rules.banker_opening_limit and winner == banker)
    if finish and slam_made == "small" and ends_grand and not may_be_small:
        raise RulesError(gettext("A slam with {finish} is a grand slam.", finish=scoring.FINISHES[finish].one))

    if rules.bonus_on_last_trick and finish in scoring.BONUSES:
        earned.append((winner, finish))
    if not scoring.finish_counts(finish, rules):
        finish = None
    debts = scoring.debt_payments(bank, won, winner, finish, captured, slam_made, names)
    return Result(won, winner, (*scoring.bonus_payments(bank, earned), *debts), winner, finish=finish, slam=slam_made)


def _player_error(name: str, template: str, to_you: str, **fields: object) -> RulesError:
    """Return a RulesError about a player. The template `to_you` is used if that is the reader."""
    return RulesError(about(name, template, to_you, **fields))


def _check_winner(name: str, stacks: int, finish: str | None, rules: Rules) -> None:
    """Refuse a winner with too few stacks to have taken the last trick."""
    needed = scoring.TILES_IN_FEAT.get(finish or "", 1)
    if not stacks:
        why = gettext("the winner is whoever took the last trick")
    elif finish and stacks < needed:
        why = gettext("{finish} wins {count} by itself", finish=scoring.FINISHES[finish].one, count=needed)
    elif needs_a_stack(rules, stacks - 1):
        why = gettext("a winner has at least 2: early death bars a player with none from a last single")
    else:
        return
    raise _player_error(
        name,
        N_("{name} has {stacks}, but {why}."),
        N_("You have {stacks}, but {why}."),
        stacks=stack_count(stacks),
        why=why,
    )


def _check_tiles(
    name: str, stacks: int, winner: int, finish: str | None, earned: list[tuple[int, str]], rules: Rules
) -> None:
    """Refuse bonuses and a finish that need more tiles than the set has, or more stacks than the winner has."""
    supremes = [bonus for _, bonus in earned].count("supreme")
    if finish not in (None, "quadruple"):
        supremes += 1  # a low finish, or the capture of one, also uses a tile of a Supreme
    if rules.civil_supreme and supremes > 2:
        raise RulesError(gettext("The set has only two Supremes: too few for those Supreme bonuses and that finish."))
    if not rules.civil_supreme and supremes > 1:
        raise RulesError(
            gettext("The set has only one 4-2 and one 2-1: too few for those Supreme bonuses and that finish.")
        )
    last = scoring.TILES_IN_FEAT.get(finish or "", 1)
    if last + sum(scoring.TILES_IN_FEAT[bonus] for seat, bonus in earned if seat == winner) > stacks:
        raise _player_error(
            name,
            N_("{name} has {stacks}: too few for the last trick and a bonus before it."),
            N_("You have {stacks}: too few for the last trick and a bonus before it."),
            stacks=stack_count(stacks),
        )
    if finish in ("low", "supreme") and stacks == last:
        raise _player_error(
            name,
            N_("{name} led the last trick, so won the one before, and must have more stacks."),
            N_("You led the last trick, so won the one before, and must have more stacks."),
        )


def _check_capture(
    stacks: tuple[int, ...], winner: int, finish: str | None, captured: int | None, names: tuple[str, ...]
) -> None:
    """Refuse a capture with no captured seat, or with one that cannot have led the last trick."""
    if (finish == "capture") != (captured is not None):
        raise RulesError("A capture needs both finish='capture' and the seat whose lead was captured.")
    if captured is None:
        return
    if checked_seat("The captured seat", captured, len(stacks)) == winner:
        raise _player_error(
            names[winner],
            N_("{name} won the last trick, so cannot be the player who was captured."),
            N_("You won the last trick, so cannot be the player who was captured."),
        )
    if not stacks[captured]:
        raise _player_error(
            names[captured],
            N_("{name} has no stack, so cannot have led the last trick and been captured."),
            N_("You have no stack, so cannot have led the last trick and been captured."),
        )


def _checked_bonuses(
    bonuses: Iterable[tuple[int, str]], stacks: tuple[int, ...], names: tuple[str, ...]
) -> list[tuple[int, str]]:
    """Return the bonuses as a list, if each seat has the stacks to have earned its own."""
    earned = list(islice(bonuses, sum(stacks))) if isinstance(bonuses, Iterable) else [bonuses]
    left = list(stacks)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in earned):
        raise RulesError("bonuses is a list. Give each bonus as a seat and a name, such as [(2, 'supreme')].")
    for seat, bonus in earned:
        checked_seat("A bonus's seat", seat, len(stacks))
        left[seat] -= scoring.TILES_IN_FEAT[one_of("A bonus", bonus, scoring.BONUSES)]
        if left[seat] < 0:
            raise _player_error(
                names[seat],
                N_("{name} has {stacks}: too few to have won those bonuses."),
                N_("You have {stacks}: too few to have won those bonuses."),
                stacks=stack_count(stacks[seat]),
            )
    return earned
