"""Reading claims: what is refused and where, and what the less common constructs mean."""

import random
import re
from pathlib import Path

import pytest

import swigsat
from swigsat.common.errors import InputError
from swigsat.kernel.program import Program
from swigsat.kernel.statement import normalize
from swigsat.kernel.syntax import Source

HEAD = "@claim\ndef c(G: Admg, a: Vertex, y: Vertex, Z: Set):\n"
PROOFS = Path(__file__).parent.parent / "proofs"


def verdict(*lines, max_n=3):
    return swigsat.check_text(HEAD + "".join(f"    {line}\n" for line in lines), max_n=max_n)[0]


@pytest.mark.parametrize(
    ("line", "column", "message"),
    [
        ("assert dsepp(G, a, y, Z)", 12, "unknown name 'dsepp'; did you mean 'dsep'?"),
        ("assert dsep(G, a, y, z)", 26, "did you mean 'Z'?"),
        ("assert dsep(G, a, y)", 12, "lacks an argument for Z"),
        ("assert parents(G, a)", 12, "write `pa`"),
        ("assert dsep(a, y, Z)", 17, "G in dsep(G, X, Y, Z) must be a graph, not a vertex"),
        ("assert fixable(G, Z)", 23, "must be a vertex, not a set"),
        ("assert P(G, y, gven=a) == P(G, y)", 20, "did you mean 'given'?"),
        ("assert P(swig(G, a), y) == P(G, y)", 12, "the claim's own graph"),
        ("assert P(G, y)", 12, "not a probability"),
        ("assert G", 12, "not a graph"),
        ("assert Z == True", 12, "does not apply to a set and a truth value"),
        ("assert fixable(G, a) & fixable(G, y)", 12, "use `and`"),
        ("assert (Z or a) == (a or Z)", 12, "to compare sets"),
        ("assert {a, Z}", 16, "must be a vertex"),
        ("assert Z.issubset(Z)", 12, "attributes and methods"),
        ("assert __import__('os')", 12, "unknown name"),
        ("assert len(Z) + 1 > 2", 12, "not in the claims language"),
        ("assert a is y", 12, "not in the claims language"),
        ("assert fixable(G, a), fixable(G, y)", 27, "not a comma"),
        ("assert any(v for v in G)", 27, "a loop ranges over"),
        ("assert all(dsep(G, v, y) for v in set())", 16, "lacks an argument"),
        ("assert least(lambda R: Z - R)", 12, "R may occur only positively"),
        ("assert greatest(lambda R: Z if R == Z else a)", 12, "only positively"),
        ("assert least(lambda R: {v for v in Z if dsep(G, v, y, R)})", 12, "only positively"),
        ("assert least(lambda R: {v for v in Z if all(u in Z for u in R)})", 12, "only positively"),
        ("assert least(lambda R, S: R)", 12, "a tuple of 2 sets"),
        ("assert pa(G, lambda v: v)", 18, "a lambda can only be"),
        ("assert ('é' and dsep(G, a, y, Z)", 12, "never closed"),
        ("Z |= a", 5, "write the assignment in full"),
        ("if Z: assert a", 5, "x if condition else y"),
        ("dsep(G, a, y, Z)", 5, "has no effect"),
        ("asume(Z)", 5, "did you mean 'assume'?"),
        ("u, v = Z", 5, "cannot be unpacked"),
    ],
)
def test_a_mistake_is_named_with_its_place(line, column, message):
    with pytest.raises(InputError) as error:
        verdict(line, "assert True")
    assert str(error.value).startswith(f"<text>:3:{column}: ")
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("import os", "only import allowed"),
        ("x = 1", "holds only `def`s"),
        ("", "no claim"),
        ("@claim\ndef c(G: Dag):\n    assume(True)", "has no `assert`"),
        ("@claim\ndef c(a: Vertex):\n    assert a", "exactly one graph parameter"),
        ("@claim\ndef c(G: Dag, a):\n    assert a", "'a' needs a type"),
        ("@claim\ndef c(G: DAG):\n    assert True", "did you mean 'Dag'?"),
        (f"{HEAD}    assert a\n{HEAD}    assert y", "already defined on line 2"),
        (f"def f(S):\n    return g(S)\ndef g(S):\n    return f(S)\n{HEAD}    assert f(Z)", "calls itself"),
        (f"def f(S=1):\n    return S\n{HEAD}    assert f(Z)", "no defaults"),
        (HEAD + "    assert " + "not " * 500 + "a", "nested more than 100 deep"),
        (HEAD + "    assert " + "(" * 5000 + "a" + ")" * 5000, "nested"),
        (HEAD + "    assert a" + " | a" * 100_000, "nested"),
        (HEAD + "    Z = pa(G, Z)\n" * 500 + "    assert Z", "past a limit"),
        (HEAD + "    assert a\n" + "#" * 1_000_000, "limit of 1,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_is_refused(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        swigsat.check_text(text)


def test_definitions_that_double_at_each_level_are_refused():
    levels = "".join(f"def f{i + 1}(G, S):\n    return f{i}(G, S | pa(G, S)) | f{i}(G, ch(G, S))\n" for i in range(40))
    with pytest.raises(InputError, match="past a limit"):
        swigsat.check_text(f"def f0(G, S):\n    return S\n{levels}{HEAD}    assert f40(G, Z)")


@pytest.mark.parametrize(
    "line",
    [
        "cut_out(swig(G, a), a) == swig(G, a)",
        "swig(swig(G, a), a) == swig(G, a)",
        "swig(G, vertices(G) - pa(G, vertices(G))) == G",
        "fix(G, Z) == induced(swig(G, Z), vertices(G) - Z)",
        "an(fix(G, a), a) == a and not dsep(fix(G, a), a, a, set())",
        "pa(swig(G, a), ch(G, a)) >= (fixed(a) if ch(G, a) else set())",
        "dsep(G, Z, y, Z)",
        "{a, y} == a | y and (len({a, y}) == 1) == (a == y)",
        "(Z < Z | a) == (a not in Z)",
        "greatest(lambda K: K) == vertices(G) and not least(lambda K: K)",
        "greatest(lambda K: K | fixed(a)) == vertices(G) | fixed(a)",
        "any(T == Z for T in subsets(Z | a))",
        "sib(graph(vertices(G), lambda u, v: False, lambda u, v: u == a), y) == (a if y != a else vertices(G) - a)",
    ],
)
def test_a_corner_of_the_interface_holds(line):
    assert verdict(f"assert {line}")


def test_reachability_as_the_interface_writes_it():
    stuck = "greatest(lambda K: Z | {v for v in K if (dis(induced(G, K), v) & de(induced(G, K), v)) - v})"
    assert verdict(f"assert reachable(G, Z) == (Z == {stuck})").verdict == "proved"


def test_identification_keeps_to_its_letter_on_a_graph_with_cycles():
    both_ways = "H = graph(vertices(G), lambda u, v: u in sib(G, v), lambda u, v: u in sib(G, v))"
    assert verdict(both_ways, "assume(not sib(G, y))", "assert identified(H, set(), y)").verdict == "refuted"


def test_tuples_and_nested_definitions():
    result = verdict(
        "def both(S):",
        "    return pa(G, S), ch(G, S)",
        "up, down = both(a)",
        "even, odd = least(lambda E, O: (a | ch(G, O), ch(G, E)))",
        "assert disjoint(up, down) and even | odd == de(G, a)",
    )
    assert result.verdict == "proved"


def test_an_assumption_covers_the_asserts_above_it():
    assert verdict("assert a != y", "assume(a in pa(G, y))").verdict == "proved"


def test_a_users_definition_hides_a_standard_one_only_from_the_user():
    (result,) = swigsat.check_text(f"def de(G, S):\n    return S\n{HEAD}    assert fixable(G, a) or de(G, a) != a")
    assert result.verdict == "refuted"
    assert "its own definition of 'de'" in str(result)
    assert "its own definition of 'an'" in str(verdict("def an(G, S):", "    return S", "assert an(G, a) == a"))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace(" ", "\xa0").encode(),
        lambda text: text.replace("    ", "\t").rstrip().encode(),
    ],
)
def test_a_file_as_editors_save_it(tmp_path, save):
    (tmp_path / "c.py").write_bytes(save(f'{HEAD}    """\\d: Y ⊥ A"""\n    assert a in an(G, a)\n'))
    assert swigsat.check_file(tmp_path / "c.py")[0].verdict == "proved"


def test_nothing_in_a_file_is_executed(tmp_path, cli):
    marker = tmp_path / "ran"
    (tmp_path / "c.py").write_text(f"open({str(marker)!r}, 'w')\n{HEAD}    assert a\n")
    done = cli("check", tmp_path / "c.py")
    assert (done.status, done.out, marker.exists()) == (2, "", False)


@pytest.mark.parametrize("seed", range(3))
def test_a_damaged_file_is_read_or_refused(seed):
    rng, read = random.Random(seed), 0
    programs = [Program.read(path) for path in sorted(PROOFS.glob("*.py"))]
    texts = ["".join(d.text for d in program.own_used_by(name)) for program in programs for name in program.claims]
    for _ in range(600):
        tokens = re.findall(r'""".*?"""|\w+|\s+|.', rng.choice(texts), re.DOTALL)
        for _ in range(rng.randint(1, 2)):
            position = rng.randrange(len(tokens))
            alike = [token for token in tokens if token.isidentifier() == tokens[position].isidentifier()]
            tokens[position] = rng.choice(
                [*alike, "", "1", "True", "set()", "(G, G)", "\0", "*", "other(y)", "lambda: 1"]
            )
        try:
            program = Program.parse(Source("".join(tokens), "damaged"))
            read += len([normalize(program, name) for name in program.claims])
        except InputError as error:
            assert re.match(r"damaged:\d+:\d+: ", str(error))
    assert read > 30
