"""The HTML report, as a real browser reads it, and the pictures of counterexamples."""

import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

import swigsat

CLAIMS = '''
@claim
def collider(G: Dag, x: Vertex, y: Vertex, Z: Set):
    """</p><script>document.title = "ran"</script><img src=x>"""
    assume(disjoint(x, y, Z) and dsep(G, x, y, set()))
    assert dsep(G, x, y, Z)

@claim
def confounding(G: Admg, a: Vertex, y: Vertex):
    assume(a in pa(G, y))
    assert P(G, y, do=a) == P(G, y, given=a)

@claim
def reflexive(G: Dag, a: Vertex):
    assert a in an(G, a)
'''
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")


@pytest.fixture
def claims(tmp_path):
    (tmp_path / "claims.py").write_text(CLAIMS)
    return tmp_path / "claims.py"


@pytest.mark.skipif(not BROWSER, reason="needs Chromium")
def test_a_browser_shows_the_verdicts_pictures_and_numbers(claims, tmp_path, cli):
    done = cli("check", claims, "--report", tmp_path / "report.html", "--json")
    quiet = ["gpu", "quic", "background-networking", "component-update", "sync"]
    flags = [
        "--headless",
        "--no-first-run",
        *(f"--disable-{part}" for part in quiet),
        f"--user-data-dir={tmp_path}/user",
    ]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [BROWSER, *flags, "--dump-dom", (tmp_path / "report.html").as_uri()]
    page = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    assert "<title>swigsat: claims.py</title>" in page
    assert (page.count("<section"), page.count("<svg")) == (3, 2)
    assert not re.search("<(script|img|link)", page) and "&lt;script&gt;" in page
    assert "Open path given Z: <code>x -&gt; Z &lt;- y</code>" in page
    assert "It holds for graphs of every size." in page
    assert f"<td>{done.lines[1]['counterexample']['differences'][0]['right']}" in page


def test_a_report_does_not_overwrite_another_kind_of_file(claims, cli):
    assert cli("check", claims, "--report", claims).status == 2
    assert claims.read_text() == CLAIMS


def test_counterexamples_are_drawn(claims, tmp_path, cli):
    cli("check", claims, "--draw", tmp_path / "pictures")
    drawn = sorted(path.name for path in (tmp_path / "pictures").iterdir())
    assert drawn == ["collider.svg", "collider.tikz", "confounding.svg", "confounding.tikz"]
    assert "open path" in "".join(ElementTree.parse(tmp_path / "pictures" / "collider.svg").getroot().itertext())


def test_names_from_a_users_graph_stay_text_in_a_notebook():
    (result,) = swigsat.check_text(CLAIMS, "collider", graph='dag { "<b>" -> "</code>"; "&amp" -> "</code>" }')
    shown = result._repr_html_()
    assert "<svg" in shown and "<b>" not in shown and "&amp;amp" in shown and "<html" not in shown
