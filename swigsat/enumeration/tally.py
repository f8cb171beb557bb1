"""Count a job's cases by the combination of criteria that each meets."""

from collections.abc import Iterator
from contextlib import closing

from swigsat.enumeration.checkpoint import Checkpoint, Tally
from swigsat.enumeration.job import Job, Settings
from swigsat.enumeration.netlist import Words
from swigsat.enumeration.plan import Plan
from swigsat.enumeration.shards import run_shards
from swigsat.enumeration.tiles import Tile


def _combinations(chosen: Words, criteria: Words) -> Iterator[tuple[int, Words]]:
    """The chosen cases, split by the criteria. Empty parts are left out."""
    if not chosen.any():
        return
    if not len(criteria):
        yield 0, chosen
        return
    for met, part in enumerate([chosen & ~criteria[0], chosen & criteria[0]]):
        yield from ((2 * rest + met, cases) for rest, cases in _combinations(part, criteria[1:]))


def _tally_shard(plan: Plan, shard: int) -> Tally:
    total = Tally()
    for tile in (Tile(plan, number) for number in plan.tiles_of(shard)):
        results = tile.evaluate()
        for combination, chosen in _combinations(results[0], results[1:]):
            simplest = {combination: tile.simplest(chosen)} if len(results) > 1 else {}
            total.add(Tally({combination: tile.count(chosen)}, simplest))
    return total


def tally(job: Job, settings: Settings) -> Tally:
    """It has the simplest cases only if the job has criteria."""
    plan = job.start(settings)
    if not isinstance(plan, Plan):
        total = Tally()
        for combination, found in plan.items():
            total.counts[combination] = len(found) if job.unlabelled else sum(orbit.labelled for orbit in found)
            total.simplest[combination] = min((job.space.cost(orbit.case), orbit.case) for orbit in found)
        return total
    checkpoint = Checkpoint(plan, settings, "tally")
    state = checkpoint.state
    with closing(run_shards(_tally_shard, plan, settings, state.done)) as results:
        for result in results:
            checkpoint.add(result)
    checkpoint.save()
    return state.tally
