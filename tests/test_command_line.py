"""What the commands have in common."""

from pathlib import Path

import pytest

import swigsat

CERTIFICATE = Path(__file__).parent.parent / "proofs" / "fixing" / "child_test.cert.json"
CONFOUNDED = '"my U"->A; "my U"->Y; W->A; W->Y; A->Y'


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("A -> Y", "swig in --do A -o ./in"),
        ("A -> Y", "graph in -o out.svg -o in"),
        ("def f(G: Dag):\n    return True", "enumerate in f --n 2 -o in"),
        ("def f(G: Dag):\n    return True", "compare in f --n 2 --csv in"),
    ],
)
def test_an_input_is_never_written_over(cli, tmp_path, monkeypatch, text, command):
    monkeypatch.chdir(tmp_path)
    Path("in").write_text(text)
    done = cli(*command.split())
    assert (done.status, Path("in").read_text()) == (2, text)
    assert "is an input" in done.err


def test_an_output_that_cannot_be_written_is_refused_before_the_work(cli, tmp_path):
    (tmp_path / "file").touch()
    done = cli("ask", "A->Y", "A _||_ Y", "--certify", tmp_path / "file" / "below")
    assert (done.status, done.out) == (2, "") and "a file is in the way" in done.err


@pytest.mark.parametrize("command", ["adjust", "identify"])
def test_lists_of_names_read_alike(cli, command):
    forms = [["--given", "my U", "--given", "W"], ["--given", "my U, W"], ["--given", '"my U",W']]
    runs = [cli(command, CONFOUNDED, "--do", "A", "--outcome", "Y", *form) for form in forms]
    assert runs[0].status == 0 and runs[0] == runs[1] == runs[2]


def test_a_vertex_can_be_marked_latent(cli):
    assert cli("adjust", CONFOUNDED, "--do", "A", "--outcome", "Y", "--latent", "my U", "--json").lines[0]["sets"] == []


def test_ask_says_that_it_ignores_selection():
    assert "marked selected" in str(swigsat.ask("S [selected]; A->S; Y->S", "A _||_ Y"))


def test_a_certificate_that_was_not_checked_in_time_is_not_called_invalid(cli):
    done = cli("verify", CERTIFICATE, "--timeout", 1e-9)
    assert done.status == 3 and "NOT CHECKED" in done.out
    assert cli("verify", CERTIFICATE, "--timeout", 0).status == 2


def test_an_audited_function_may_return_the_latent_parents():
    import networkx as nx

    assert (
        swigsat.audit_function(lambda G, S: S.union(*(nx.ancestors(G, v) for v in S)), "an", max_n=2).verdict
        == "bounded"
    )


def test_results_show_as_their_text():
    results = [function("A->Y", "A", "Y") for function in (swigsat.adjust, swigsat.gformula, swigsat.identify)]
    assert [repr(result) for result in results] == [str(result) for result in results]


@pytest.mark.parametrize("command", ["identify --do A --outcome Y", "gformula --do A --outcome Y", "ask Y(a)_||_A"])
def test_a_vertex_name_cannot_pass_for_an_edge_in_a_certificate(cli, tmp_path, command):
    name, *options = command.split()
    for graph in ('dag { A -> Y; "A <-> Y" }', "A->Y; A<->Y"):
        cli(name, graph, *options, "--certify", tmp_path)
    assert len({checked.claim for checked in swigsat.verify(tmp_path) if checked.valid}) == 2
