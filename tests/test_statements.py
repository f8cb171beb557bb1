"""The reader of statements."""

import random

import pytest
from response_types import random_statement

from swigsat.common.errors import InputError
from swigsat.counterfactuals.ask import ask
from swigsat.kernel.independence import read_statement

VERTICES = ["A", "M", "Y", "X0", "d", "D", "low", "odd name", 'q"\\', "1", "_||_"]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Y(a)⊥A|M", "Y(A=a) _||_ A | M"),
        ("  Y_||_A |  ", "Y _||_ A"),
        ("{Y, M} ⫫ {A} | {}", "Y, M _||_ A"),
        ("Y(a, M(a')) _||_ A", "Y(A=a, M=M(A=a')) _||_ A"),
        ("Y(x0) _||_ A | X0=x0, M=007", "Y(X0=x0) _||_ A | X0=x0, M=7"),
        ("Y(D=d, M=M) _||_ A", "Y(D=d, M=M) _||_ A"),
        ("Y(low) _||_ A | low=low", "Y(low) _||_ A | low=low"),
        ('"odd name"("1"=0) _||_ "_||_"', '"odd name"("1"=0) _||_ "_||_"'),
    ],
)
def test_ways_to_write_a_statement(text, plain):
    assert str(read_statement(text, VERTICES)) == plain


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "column 1: expected a vertex"),
        ("Y | A", "column 3: expected `,` or `_||_`"),
        ("Y _||_ A _||_ M", "column 10"),
        ("Y _||_ odd name", "double quotes"),
        ("y _||_ A", "did you mean 'Y'"),
        ("Y(a=0) _||_ A", "did you mean 'A'"),
        ("Y(A=0 _||_ A", "expected `,` or `)`"),
        ("Y(A=-1) _||_ A", "a number from 0"),
        ("Y(A=0.5) _||_ A", "whole number"),
        ("Y(A=0, A=1) _||_ A", "twice"),
        ("Y(0) _||_ A", "as in A=0"),
        ("Y(A) _||_ A", "as in A=0"),
        ("Y(d) _||_ A", "fits each of D, d"),
        ("Y(low=low) _||_ A", "could be the vertex or a symbol"),
        ("Y(A=M) _||_ A", "counterfactual of A only"),
        ("Y(" + "M=M(" * 50 + ")" * 51 + " _||_ A", "nested past the limit"),
        ("Y, " * 50_000, "longer than the limit"),
    ],
    ids=lambda value: value[:24],
)
def test_mistakes_are_named_and_placed(text, message):
    with pytest.raises(InputError) as caught:
        read_statement(text, VERTICES)
    assert message in str(caught.value)


def test_a_statement_reads_back_as_itself():
    rng, vertices = random.Random(0), [v for v in VERTICES if v not in ("d", "low")]
    for _ in range(500):
        statement = random_statement(rng, vertices)
        assert read_statement(str(statement), vertices) == statement


def test_damaged_statements_get_an_answer_or_a_message():
    rng, answered = random.Random(1), 0
    pieces = [*"(),=|{}\"\\' -.⊥\0\n²٣é", "_||_", "A", "a", "M(", "0", "12", "9" * 30, "()", ""]
    for _ in range(2000):
        text = str(random_statement(rng, ["A", "M", "Y"]))
        for _ in range(rng.randint(1, 2)):
            place = rng.randrange(len(text))
            text = text[:place] + rng.choice(pieces) + text[place + rng.randrange(3) :]
        try:
            read_statement(text, ["A", "M", "Y"])
        except InputError as error:
            assert "column" in str(error)
        else:
            answer = ask("A->M->Y", text, compare=False)
            answered += answer.verdict in str(answer)
    assert answered > 50
