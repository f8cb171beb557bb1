"""Certificates of `ask` are accepted as written, and refused once changed."""

import json

import pytest

from swigsat.checker.kinds.independence import title
from swigsat.checker.verify import verify_file
from swigsat.common.examples import MixedGraph
from swigsat.counterfactuals.ask import ask

MEDIATION = "Z->M->Y; Z->Y"
CROSS_WORLD = "Y(Z=1,M=0) _||_ M(Z=0) | Z"
QUESTIONS = {
    "swig": (MEDIATION, "Y(m) _||_ M | Z", {}),
    "errors": (MEDIATION, CROSS_WORLD, {"model": "npsem-ie"}),
    "settled": (MEDIATION, "Y(Z=0) _||_ M | Y, Z=0", {}),
    "impossible": (MEDIATION, "Y _||_ M | Z=0, Z=1", {}),
    "tested": ("A->Y", "Y _||_ A | Y(A=0)=0, Y(A=1)=0", {"states": 2}),
    "path": ("A->B->D; B<->C; A->Y", "Y _||_ C | D", {}),
    "units": (MEDIATION, CROSS_WORLD, {}),
}


def written(name, folder):
    graph, statement, options = QUESTIONS[name]
    return ask(graph, statement, certify=folder, **options).certificate


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_certificate_verifies(name, tmp_path, cli):
    written(name, tmp_path)
    done = cli("verify", tmp_path, "--json")
    assert done.status == 0 and done.lines[0]["valid"]


def units(data):
    return data["dependence"]["model"]["units"]


def dependent_in_one_world(data):
    for unit in units(data):
        unit["responses"]["M"][1] = unit["responses"]["M"][0]


def in_two_factors(data):
    data["dependence"]["model"]["factors"] = [units(data), data["dependence"]["model"].pop("units")]


@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        ("swig", {"statement": "Y(m) _||_ M"}, "does not give"),
        ("swig", {"statement": "Y(Z=0, M=0) _||_ M | Z"}, "does not give"),
        ("swig", {"verdict": "refuted"}, "evidence"),
        ("swig", {"derivation": None}, "evidence"),
        ("swig", {"derivation": {"rule": "settled"}, "statement": "Y _||_ M"}, "does not give"),
        ("swig", {"derivation": {"rule": "impossible"}, "statement": "Y=0 _||_ M=0 | Z=1"}, "does not give"),
        ("swig", {"claim": "something else"}, "its claim"),
        ("swig", lambda data: data["graph"]["bidirected"].append(["M", "Y"]), "does not give"),
        ("swig", lambda data: data["graph"]["directed"].append(["Y", "Z"]), "cycle"),
        ("swig", lambda data: data["graph"]["directed"].append(["Y", "W"]), "unknown vertex"),
        ("errors", {"model": "ffrcistg"}, "does not give"),
        ("errors", {"statement": "Y(Z=1,M=0) _||_ M(Z=0) | Y"}, "does not give"),
        ("errors", {"derivation": {"rule": "errors", "with_left": ["M", "Y"]}}, "does not give"),
        ("errors", {"derivation": {"rule": "errors"}}, "does not give"),
        ("settled", {"statement": "Y(Z=0) _||_ M | Y, Z=1"}, "does not give"),
        ("impossible", {"statement": "Y _||_ M | Z=0, Z=z"}, "does not give"),
        ("tested", {"states": [2, 3]}, "fails with 3 states"),
        ("tested", {"states": [1]}, "from 2"),
        ("tested", {"states": []}, "evidence"),
        ("tested", {"verdict": "proved"}, "evidence"),
        ("path", {"statement": "Y _||_ C"}, "blocked"),
        ("path", {"statement": "Y _||_ C | A, D"}, "blocked"),
        ("path", {"statement": "Y(A=0) _||_ C | D(A=0)"}, "no edge"),
        ("path", {"statement": "Y=0, Y=1 _||_ C | D"}, "different vertices"),
        ("path", {"statement": "Y _||_ C | D, Y"}, "does not join"),
        ("path", {"path": {"vertices": ["Y", "C"], "edges": ["<->"]}}, "no edge"),
        ("path", {"path": {"vertices": ["Y", "C"], "edges": []}}, "between each two"),
        ("units", {"model": "npsem-ie"}, "not in the NPSEM-IE"),
        ("units", dependent_in_one_world, "not in the FFRCISTG"),
        ("units", in_two_factors, "two of the model's factors"),
        ("units", {"statement": "Y(Z=1,M=0) _||_ M(Z=1) | Z"}, "does not break"),
        ("units", {"statement": "Y(Z=2,M=0) _||_ M(Z=1) | Z"}, "not a state"),
        ("units", lambda data: units(data)[0].update(p="1/3"), "sum of 1"),
        ("units", lambda data: units(data)[0]["responses"].update(Z=[2]), "one of its states"),
        ("units", lambda data: data["dependence"]["model"]["parents"].update(Y=["M"]), "parents"),
        ("units", lambda data: data["dependence"]["breach"].update(both="1"), "records"),
    ],
)
def test_a_changed_certificate_is_refused(name, change, reason, tmp_path):
    path = written(name, tmp_path)
    data = json.loads(path.read_text("utf-8"))
    claim = data["claim"]
    change(data) if callable(change) else data.update(change)
    if data["claim"] == claim:  # so that only the evidence can give the change away
        data["claim"] = title(data["statement"], data["model"], MixedGraph(**data["graph"]))
    path.write_text(json.dumps(data))
    checked = verify_file(path)
    assert not checked.valid and reason in checked.reason
