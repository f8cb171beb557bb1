"""Long runs: parts, checkpoints, kills and clusters."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from swigsat.common.errors import InputError
from swigsat.enumeration import checkpoint, plan
from swigsat.enumeration.api import count, enumerate_examples, write_examples
from swigsat.enumeration.comparison import compare

FILE = Path(__file__).parent / "claims" / "counting.py"
JOB = {"definition": FILE, "name": "identified_effect", "n": 4}
TOTAL = 52_992


@pytest.fixture(autouse=True)
def many_shards(monkeypatch):
    monkeypatch.setattr(plan, "TILE_ROWS", 1)
    monkeypatch.setattr(plan, "SHARD_WORDS", 1)
    monkeypatch.setattr(checkpoint, "SAVE_SECONDS", 0)


def stop_after(shards):
    def status(text):
        if text.startswith(f"{shards} of 16 shards"):
            raise KeyboardInterrupt

    return status


def test_the_parts_add_up():
    parts = [count(**JOB, shard=(part, 3)).count for part in (1, 2, 3)]
    assert sum(parts) == TOTAL and all(parts)
    assert count(**JOB, shard=(20, 20)).count == 0
    listed = [str(e) for part in (1, 2) for e in enumerate_examples(**JOB, unlabelled=True, shard=(part, 2))]
    assert sorted(listed) == sorted(map(str, enumerate_examples(**JOB, unlabelled=True, workers=3)))


def test_progress_gives_the_time_left():
    seen = []
    count(**JOB, status=seen.append)
    assert "8 of 16 shards (50%), about 0:00:" in "\n".join(seen)


@pytest.mark.parametrize(
    "run",
    [
        lambda **running: count(**JOB, **running),
        lambda **running: count(**JOB, keep="minimal", **running),
        lambda **running: compare("identified_effect", "adjacent", file=FILE, n=4, **running),
    ],
)
def test_an_interrupted_run_goes_on_from_its_checkpoint(run, tmp_path):
    state, seen = tmp_path / "state", []
    for shards in (5, 10):
        with pytest.raises(KeyboardInterrupt):
            run(checkpoint=state, status=stop_after(shards))
    whole = run()
    assert run(checkpoint=state, status=seen.append) == whole
    assert next(text for text in seen if "shards" in text).startswith("10 of 16")
    assert run(checkpoint=state) == whole


KILLED = """
import os, signal, sys
from swigsat.cli.main import main
from swigsat.enumeration import checkpoint, plan

plan.TILE_ROWS, plan.SHARD_WORDS, checkpoint.SAVE_SECONDS = 1, 1, 0
saves, write = iter(range(int(sys.argv[1]))), checkpoint.write_whole
die = lambda: os.kill(os.getpid(), signal.SIGKILL)
checkpoint.write_whole = lambda *args: die() if next(saves, None) is None else write(*args)
main(sys.argv[2:])
"""


@pytest.mark.parametrize("command, saves", [("count", 6), ("enumerate", 150)])
def test_a_killed_process_loses_and_doubles_nothing(command, saves, cli, tmp_path, monkeypatch):
    """The kill comes when the work is done and the lines are written, but the checkpoint does not yet say so."""
    arguments = [command, FILE, "identified_effect", "--n=4", "--unlabelled", "--json"]
    resumable = [*arguments, "--checkpoint", tmp_path / "state", *["-o", tmp_path / "out"] * (command == "enumerate")]
    for _ in range(2):
        assert subprocess.run([sys.executable, "-c", KILLED, str(saves), *resumable]).returncode == -signal.SIGKILL
    assert 0 < json.loads((tmp_path / "state").read_text())["state"]["done"] < 16
    monkeypatch.setattr(checkpoint, "SAVE_SECONDS", 1)
    assert cli(*resumable).lines[0]["count"] == 2238
    if command == "enumerate":
        assert (tmp_path / "out").read_text() == cli(*arguments).out


@pytest.mark.parametrize(
    "change",
    [{"name": "causal_pair"}, {"n": 3}, {"unlabelled": True}, {"keep": "minimal"}, {"shard": (1, 2)}],
    ids=str,
)
def test_a_checkpoint_serves_only_its_own_job(change, tmp_path):
    count(**JOB, checkpoint=tmp_path / "state")
    with pytest.raises(InputError, match="another job"):
        count(**JOB | change, checkpoint=tmp_path / "state")


@pytest.mark.parametrize(
    "old, new, message",
    [
        ('"done":16', '"done":15', "damaged"),
        (str(TOTAL), "1", "damaged"),
        ('"version":1', '"version":2', "version 2"),
        ("{", "notes", "not a checkpoint"),
    ],
)
def test_a_changed_checkpoint_is_refused_and_kept(old, new, message, tmp_path):
    state = tmp_path / "state"
    count(**JOB, checkpoint=state)
    state.write_text(changed := state.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        count(**JOB, checkpoint=state)
    assert state.read_text() == changed


def test_a_listing_is_not_resumed_into_another_file(tmp_path):
    job = {**JOB, "unlabelled": True, "output": tmp_path / "out", "checkpoint": tmp_path / "state"}
    with pytest.raises(KeyboardInterrupt):
        write_examples(**job, status=stop_after(5))
    (tmp_path / "out").write_text(other := "x" * 1_000_000)
    with pytest.raises(InputError, match="not the output"):
        write_examples(**job)
    assert (tmp_path / "out").read_text() == other


def test_an_interrupted_listing_leaves_the_earlier_file(tmp_path):
    (tmp_path / "out").write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        write_examples(**JOB, unlabelled=True, output=tmp_path / "out", status=stop_after(5))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_cluster_survives_the_loss_of_a_worker():
    from distributed import Client, LocalCluster

    quiet = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}, "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **quiet) as cluster,
        Client(cluster) as client,
    ):
        processes, killed = client.run(os.getpid), []

        def kill_midway(text):
            if text.startswith("6 of 16") and not killed:
                # The worker that holds the plan, so that the scheduler has to make up for that too.
                holders = next(workers for key, workers in client.who_has().items() if key.startswith("loads"))
                killed.append(processes[holders[0]])
                os.kill(killed[0], signal.SIGKILL)
                time.sleep(0.1)

        assert count(**JOB, scheduler=cluster.scheduler_address, status=kill_midway).count == TOTAL
        assert killed and killed[0] not in client.run(os.getpid).values()
        remote = enumerate_examples(**JOB, unlabelled=True, scheduler=cluster.scheduler_address)
        assert list(remote) == list(enumerate_examples(**JOB, unlabelled=True))


def test_an_address_that_is_none_is_refused(cli):
    finished = cli("count", FILE, "any_dag", "--n=3", "--scheduler", "nonsense://")
    assert finished.status == 2 and "Dask scheduler" in finished.err
