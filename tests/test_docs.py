"""The commands and code in the manual run, and print what it shows. `...` stands for any text."""

import doctest
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))] if page.name != "definitions.md"]
# A block is saved as a file if the text before it ends with the file's name and a colon.
BLOCK = re.compile(r"(?:`([\w.]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def blocks(page):
    return [block for block in BLOCK.findall(page.read_text("utf-8")) if block[0] or block[1] in ("console", "python")]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: str(page.relative_to(ROOT)))
def test_a_page_runs(page, tmp_path, monkeypatch, cli, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "mended", raising=False)
    for number, (name, language, text) in enumerate(blocks(page)):
        if name:
            Path(name).write_text(text, "utf-8")
        elif language == "python":
            Path(f"block{number}.py").write_text(text, "utf-8")
            tests = [value for key, value in runpy.run_path(f"block{number}.py").items() if key.startswith("test_")]
            for test in tests:
                test()
            capsys.readouterr()
        else:
            for command, shown in re.findall(r"^\$ swigsat (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                done = cli(*shlex.split(command))
                assert done.status in (0, 1), done.err
                assert doctest.OutputChecker().check_output(shown.rstrip() + "\n", done.out, doctest.ELLIPSIS), (
                    f"{command}\n{done.out}"
                )
