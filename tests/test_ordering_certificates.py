"""Certificates of `gformula` and `regime` verify as written, and not once they are changed."""

import json

import msgspec
import pytest

from swigsat.checker.orderings import Question
from swigsat.checker.verify import verify
from swigsat.queries.g_formula import gformula
from swigsat.queries.regimes import regime

CROSSED = "A1->L2; A2->L3; L2->Y; L3->Y; A1<->L3; A2<->L2"
TRIAL = "A1->L; L->A2; A2->Y; A1<->A2; L<->Y"
A = ["A1", "A2"]
ANSWERS = {
    "none": lambda folder: gformula(CROSSED, A, "Y", certify=folder),
    "found": lambda folder: gformula(TRIAL, A, "Y", certify=folder),
    "failing": lambda folder: gformula(TRIAL, A, "Y", order=A, certify=folder),
    "regime": lambda folder: regime(TRIAL, A, "Y", rules={"A2": "L"}, certify=folder),
    "no regime": lambda folder: regime(TRIAL, A, "Y", rules={"A2": "A2"}, certify=folder),
}


def test_each_answer_gets_a_valid_certificate_of_its_own(tmp_path):
    verdicts = {result.certificate: result.verdict for result in (answer(tmp_path) for answer in ANSWERS.values())}
    assert list(verdicts.values()) == ["refuted", "proved", "refuted", "proved", "refuted"]
    assert {checked.path: checked.verdict for checked in verify(tmp_path) if checked.valid} == verdicts


def question(**changes):
    """Change the question, and make the claim fit it."""

    def change(record):
        for key, value in changes.items():
            (record["question"]["graph"] if key.endswith("directed") else record["question"])[key] = value
        record["claim"] = str(msgspec.convert(record["question"], Question))

    return change


def fields(**changes):
    return lambda record: record.update(changes)


@pytest.mark.parametrize(
    ("answer", "change", "reason"),
    [
        ("none", fields(verdict="proved"), "does not show the verdict"),
        ("none", fields(claim="no effect is identified"), "not its question"),
        ("none", fields(lrat=[]), "ends before"),
        ("none", fields(identified=False), "whether the effect is identified"),
        ("none", lambda record: record["obstacles"].pop(), "the obstacles"),
        ("none", lambda record: record["obstacles"][0].update(lacking=[]), "no obstacle"),
        ("none", lambda record: record["obstacles"][0].update(treatment="Y"), "not about a treatment"),
        ("none", lambda record: record["obstacles"][0].update(holding=["Q"]), "not about a treatment"),
        ("none", question(bidirected=[["A1", "L3"]]), "no obstacle"),
        ("none", question(directed=[["L2", "Y"], ["L3", "Y"], ["A1", "L2"]]), "the obstacles"),
        ("none", question(outcomes=[]), "needs treatments and outcomes"),
        ("none", question(sequence=["A1", "A2", "Y"]), "not about the ordering"),
        ("found", fields(verdict="refuted"), "does not show the verdict"),
        ("found", fields(sequence=["A1", "A2", "Y"], verdict="refuted", formula=None), "does not meet"),
        ("found", fields(sequence=["Y", "A1", "L", "A2"]), "before its cause"),
        ("found", fields(sequence=["A1", "L", "Y"]), "leaves out A2"),
        ("found", fields(sequence=["A1", "L", "Q", "A2", "Y"]), "graph lacks"),
        ("found", fields(sequence=None, verdict="refuted", formula=None), "ends before"),
        ("found", fields(formula="p(Y | A1, A2)"), "formula is not"),
        ("found", fields(lrat=["1 0 0"]), "both an ordering and"),
        ("found", question(latent=["L"]), "marked latent"),
        ("found", question(bidirected=[["A1", "Y"]]), "does not meet"),
        ("found", question(directed=[["A1", "L"], ["L", "A1"]]), "cycle"),
        ("found", question(directed=[["A1", "Q"]]), "graph lacks"),
        ("failing", fields(verdict="proved"), "does not show the verdict"),
        ("failing", question(sequence=None), "does not meet"),
        ("regime", question(rules={a: {"natural": [a], "assigned": []} for a in A}), "does not meet"),
        ("regime", question(rules={}), "each treatment has one rule"),
        ("no regime", question(rules=None), "no obstacle"),
    ],
)
def test_tampering(tmp_path, answer, change, reason):
    path = ANSWERS[answer](tmp_path).certificate
    record = json.loads(path.read_text("utf-8"))
    change(record)
    path.write_text(json.dumps(record), "utf-8")
    (checked,) = verify(path)
    assert not checked.valid and reason in checked.reason
