from random import Random

import pytest

import tiengow as tg
from tests.fuzz import parsers

SCRAPS = [*'0179-:=,;#"[]{}\n\t x²٣①\x00\ud800', "9" * 5000, "null", "1e999", "[" * 3000, "<b>", "-1", "true"]


@pytest.mark.parametrize("at", range(len(parsers())))
def test_damaged_text_raises_only_named_errors(at):
    parse, sound = parsers()[at]
    rng = Random(at)
    refused = 0
    for _ in range(300):
        text = rng.choice(sound)
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(text) + 1)
            text = text[:start] + rng.choice(["", *SCRAPS]) + text[start + rng.choice([0, 1, 5, 10**6]) :]
        try:
            parse(text)
        except tg.TienGowError as error:
            refused += 1
            assert 10 < len(str(error)) < 600
    assert refused or at == len(parsers()) - 1  # a tally names bad rows, and goes on
