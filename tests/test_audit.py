"""Audits of right functions, and of functions with a planted fault."""

import ctypes
import gc
import multiprocessing
import os
import runpy
import sys
from pathlib import Path

import networkx as nx
import pytest

from swigsat.audit import api
from swigsat.audit.api import assert_agrees, audit_function
from swigsat.common.errors import InputError
from swigsat.logic import Dag, Order, Vertex, before, dsep, pa

ROOT = Path(__file__).parent.parent
FILE = ROOT / "tests" / "claims" / "counting.py"


@pytest.mark.parametrize("name", ["test_d_separation", "test_ancestors"])
def test_the_networkx_example(name):
    assert runpy.run_path(ROOT / "examples" / "audit" / "networkx_separation.py")[name]() is None


def test_every_input_is_tried_once(tmp_path):
    def logged(G, a, y):
        with open(tmp_path / "log", "a") as log:
            print(len(G), sorted(G.edges), a, y, file=log)
        return a != y and nx.has_path(G, a, y)

    result = audit_function(logged, "causal_pair", file=FILE, max_n=3, dags=True, labelled=True)
    lines = (tmp_path / "log").read_text().splitlines()
    assert result.verdict == "bounded" and result.calls == len(lines) == len(set(lines)) == 1 + 3 * 4 + 25 * 9


def spin():
    while True:
        pass


@pytest.mark.parametrize(
    "misbehave, fault, got",
    [
        (lambda: True, "differs", "True"),
        (lambda: None, "differs", "None"),
        (lambda: {}["key"], "raises", "KeyError: 'key' (test_audit.py, line"),
        (lambda: sys.exit(0), "raises", "SystemExit"),
        (spin, "hangs", "no answer in 1 s"),
        (lambda: ctypes.PyDLL(None).sleep(60), "hangs", "no answer"),  # holds the interpreter's lock
        (lambda: os._exit(7), "crashes", "status 7"),
    ],
)
def test_a_fault_is_reported_at_its_smallest_input(misbehave, fault, got):
    def opened_by_a_collider(G, X, Y, Z):
        separated = nx.is_d_separator(G, X, Y, Z)
        return misbehave() if not separated and nx.is_d_separator(G, X, Y, set()) else separated

    result = audit_function(opened_by_a_collider, "dsep", timeout=1 if fault == "hangs" else 30)
    graph, bindings = result.counterexample.graph, result.counterexample.bindings
    assert (result.verdict, result.fault, result.expected, bool(result)) == ("refuted", fault, "False", False)
    assert got in result.got
    assert (result.n, len(graph.directed + graph.bidirected), *map(len, bindings.values())) == (3, 2, 1, 1, 1)
    assert not multiprocessing.active_children()


def test_names_are_not_in_a_topological_order():
    result = audit_function(lambda G, a, y: a < y and nx.has_path(G, a, y), "causal_pair", file=FILE, max_n=3)
    assert result.verdict == "refuted"


def test_a_function_may_change_its_arguments():
    def destructive(G, X, Y, Z):
        answer = nx.is_d_separator(G, X, Y, Z)
        G.clear(), X.clear()
        return answer

    assert audit_function(destructive, dsep, max_n=2).verdict == "bounded"


def test_the_callers_garbage_is_not_finalized_in_the_function():
    class Slow:
        def __del__(self):
            if multiprocessing.parent_process():
                spin()

    def collecting(G, X, Y, Z):
        gc.collect()
        return True

    gc.disable()
    try:
        cycle = Slow()
        cycle.itself = cycle
        del cycle
        assert audit_function(collecting, "dsep", max_n=1, timeout=5).verdict == "bounded"
    finally:
        gc.enable()


def test_sets_are_compared_as_sets():
    result = audit_function(lambda G, S: [u for v in S for u in nx.ancestors(G, v)], "an", dags=True)
    assert (result.n, result.expected, result.got) == (1, "{'v1'}", "{}")


def test_orders_and_live_definitions():
    def follows_only_parents(G: Dag, order: Order, v: Vertex):
        return before(order, v) == pa(G, v)

    assert_agrees(lambda G, order, v: order.index(v) == G.in_degree(v), follows_only_parents, max_n=4)


def test_probabilities_give_only_tested():
    def unconfounded(G, a, y):
        return a != y and nx.has_path(G, a, y) and len(G) == 2

    assert audit_function(unconfounded, "naive_is_right", file=FILE, max_n=2).verdict == "tested"


def test_the_helper_fails_unless_something_was_shown(monkeypatch):
    with pytest.raises(AssertionError, match=r"(?s)differs on an input with 2 vertices.*expected: False"):
        assert_agrees(lambda G, X, Y, Z: True, "dsep")
    with pytest.raises(AssertionError, match="vacuous"):
        assert_agrees(lambda G, a, y: True, "adjacent", file=FILE, assuming="causal_pair", max_n=1)
    monkeypatch.setattr(api, "MAX_INPUTS", 100)
    with pytest.raises(AssertionError, match="unknown: the inputs with 3 vertices are past the limit of 100"):
        assert_agrees(nx.is_d_separator, "dsep", max_n=3)


def test_by_default_it_stops_where_the_inputs_are_many(monkeypatch):
    monkeypatch.setattr(api, "DEFAULT_INPUTS", 100)
    result = audit_function(nx.is_d_separator, "dsep")
    assert (result.verdict, result.n) == ("bounded", 2)


@pytest.mark.parametrize("name", ["noisy:always", "noisy.py:always"])
def test_the_command_keeps_what_is_printed_out_of_its_json(name, cli, tmp_path, monkeypatch):
    (tmp_path / "noisy.py").write_text(
        "print('hello')\ndef always(G, X, Y, Z):\n    print('called')\n    return True\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    finished = cli("audit", name, "--against", "dsep", "--json")
    (line,) = finished.lines
    assert (finished.status, line["verdict"], line["fault"], line["n"]) == (1, "refuted", "differs", 2)


@pytest.mark.parametrize(
    "function, against, choices, message",
    [
        ("networkx", "dsep", {}, "module:function"),
        ("no_such_module:f", "dsep", {}, "ModuleNotFoundError"),
        ("networkx:no_such_function", "dsep", {}, "AttributeError"),
        ("math:pi", "dsep", {}, "not a function"),
        (len, "dsepp", {}, "did you mean 'dsep'"),
        (len, "dsep", {}, r"cannot be called as dsep\(G, X, Y, Z\)"),
        (len, "swig", {}, "truth values or sets"),
        (len, "least", {}, "cannot be used"),
        (len, "never_hurts", {"file": FILE}, "not a claim"),
        (len, "dsep", {"file": FILE, "assuming": "adjacent"}, "must take what 'dsep' does"),
        (len, "dsep", {"max_n": 9}, "limit of 8"),
        (len, "dsep", {"timeout": 0}, "timeout"),
    ],
)
def test_bad_input_is_refused(function, against, choices, message):
    with pytest.raises(InputError, match=message):
        audit_function(function, against, **choices)
