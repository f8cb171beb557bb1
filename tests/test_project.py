"""The shape of the project: its layers, its generated files, and the folder of proofs."""

import ast
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from swigsat import logic
from swigsat.kernel.program import library, standard_names

ROOT = Path(__file__).parent.parent
LAYERS = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs" / "architecture.md").read_text("utf-8"), re.MULTILINE)
GENERATED = runpy.run_path(ROOT / "tools" / "generate.py")["GENERATED"]
PROOFS = runpy.run_path(ROOT / "tools" / "prove.py")


def imports(package):
    for path in (ROOT / "swigsat" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, path
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_one_way():
    assert sorted(LAYERS) == sorted(path.parent.name for path in (ROOT / "swigsat").glob("*/__init__.py"))
    for position, package in enumerate(LAYERS):
        used = {name.split(".")[1] for name in imports(package) if name.startswith("swigsat.")}
        assert used <= set(LAYERS[: position + 1]), package


def test_the_checker_uses_no_engine_and_no_solver():
    assert LAYERS[:4] == ["common", "kernel", "reference", "checker"]
    outside = {name.split(".")[0] for package in LAYERS[:4] for name in imports(package)} - sys.stdlib_module_names
    assert outside == {"msgspec", "networkx", "numpy", "swigsat", "webencodings"}


def test_the_proofs_verify_with_no_solver_at_hand():
    blocked = "import sys; sys.modules.update(dict.fromkeys(['pysat', 'pysolvers', 'z3', 'swigsat.engines']))"
    command = f"{blocked}; from swigsat.cli.main import main; sys.exit(main(['verify', 'proofs']))"
    done = subprocess.run([sys.executable, "-c", command], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert sum(path.stat().st_size for path in (ROOT / "proofs").rglob("*.*")) < 20_000_000


def test_released_certificates_still_verify(cli):
    """These files are never regenerated. They stand for the ones that users have kept."""
    released = ROOT / "tests" / "released" / "certificates-v1"
    kinds = {path.stem for path in (ROOT / "swigsat" / "checker" / "kinds").glob("[a-z]*.py")}
    assert {path.name.split("-")[0] for path in released.iterdir()} == kinds
    assert cli("verify", released).status == 0


def test_a_released_checkpoint_still_opens(cli, tmp_path):
    released = shutil.copytree(ROOT / "tests" / "released" / "checkpoints-v1", tmp_path / "released")
    stored = (released / "count.json").read_bytes()
    done = cli("count", released / "effects.py", "identified_effect", "--n", 5, "--checkpoint", released / "count.json")
    assert "61746480" in done.out and (released / "count.json").read_bytes() == stored


def test_the_table_of_proofs_is_current():
    """Building it also checks each certificate against its claim's text and expected verdict."""
    assert (ROOT / "proofs" / "README.md").read_text("utf-8") == PROOFS["table"]()


@pytest.mark.parametrize("path", GENERATED)
def test_a_generated_file_is_current(path):
    assert (ROOT / path).read_text("utf-8") == GENERATED[path](), "run python tools/generate.py"


def test_notebooks_see_every_name_with_its_docstring():
    assert all(getattr(logic, name).__doc__ == library()[name].doc != "" for name in standard_names())


def test_help_imports_nothing_heavy():
    command = "import sys; from swigsat.cli.main import command_parsers; command_parsers(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", command], capture_output=True, text=True, check=True).stdout.split()
    assert not {"networkx", "numpy", "numba", "pysat", "z3", "pygraphviz"} & set(loaded)


def test_links_in_the_docs_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("proofs/**/*.md")]:
        text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for target in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", text):
            assert (page.parent / target).exists(), (page, target)
