"""Evaluate a netlist in machine code, for jobs that repay the start-up of Numba.

Most of a circuit is idle once a row has fixed the directed edges and the vertex parameters. So gates are evaluated
on demand, one row at a time, and each distinct vector of lanes is stored once, as a *value*. A gate that meets a
constant, or two values that have met before, costs no vector work. In particular a fixed point costs none after
the round in which it settles, though the circuit has all of its rounds.

Values are referred to as nodes are: twice the number, plus one if negated. Value 0 is false in every lane, and
every stored value is false in the first. The code does not depend on the circuit, so Numba compiles it once and
keeps it on disk. Unsigned indices need no test for wrapping around, which lets loops become vector instructions.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from swigsat.enumeration.netlist import VARIES, Netlist, Words
from swigsat.enumeration.space import Bits

Wires = NDArray[np.int32]
_MEMORY_WORDS = 1 << 21
_TABLE_BITS = 14  # an entry that is overwritten only loses some sharing
_UNKNOWN = -1


@njit(nogil=True, cache=True)
def _conjoin(memory: Words, span: np.uint64, a: int, b: int, fresh: int, by_lanes: Wires) -> int:
    """The value of a and b: a stored one if that is equal to it in every lane, or else the `fresh` one."""
    left, right, target = np.uint64(a >> 1) * span, np.uint64(b >> 1) * span, np.uint64(fresh) * span
    flip_left, flip_right, flip = np.uint64(-(a & 1)), np.uint64(-(b & 1)), np.uint64(-(a & b & 1))
    digest = np.uint64(0)
    for word in range(span):
        lanes = (memory[left + word] ^ flip_left) & (memory[right + word] ^ flip_right) ^ flip
        memory[target + word] = lanes
        digest += (lanes ^ lanes >> np.uint64(31)) * (np.uint64(2) * word + np.uint64(1))
    place = (digest ^ digest >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - _TABLE_BITS)
    twin = by_lanes[place] if digest else 0
    difference, other = np.uint64(twin >= fresh), np.uint64(twin) * span
    if not difference:
        for word in range(span):
            difference |= memory[target + word] ^ memory[other + word]
    if difference:
        twin = by_lanes[place] = fresh
    return 2 * int(twin) + (a & b & 1)


@njit(nogil=True, cache=True)
def _solve(
    gates: Wires,
    outputs: Wires,
    known: Wires,
    stack: Wires,
    memory: Words,
    span: np.uint64,
    count: int,
    by_lanes: Wires,
    by_inputs: Wires,
    stamp: int,
) -> bool:
    """Fill in `known`, the value of each node, as far as the outputs need. False if the memory is too small."""
    first_gate, room = len(known) - len(gates), len(memory) // int(span)
    for output in outputs:
        stack[0], height = output >> 1, int(known[output >> 1] == _UNKNOWN)
        while height:
            node = stack[height - 1]
            first, second = gates[node - first_gate, 0], gates[node - first_gate, 1]
            a, b = known[first >> 1], known[second >> 1]
            if a == _UNKNOWN or (b == _UNKNOWN and a != first & 1):
                stack[height] = (first if a == _UNKNOWN else second) >> 1
                height += 1
                continue
            height -= 1
            a, b = a ^ (first & 1), b ^ (second & 1)
            low, high = min(a, b), max(a, b)
            if a == 0 or b == 0 or a == b ^ 1:
                known[node] = 0
            elif low == 1 or low == high:
                known[node] = high
            else:
                place = (low * 40503 + high * 9973) % (1 << _TABLE_BITS)
                if by_inputs[place, 0] != stamp or by_inputs[place, 1] != low or by_inputs[place, 2] != high:
                    if count == room:
                        return False
                    value = _conjoin(memory, span, low, high, count, by_lanes)
                    count += value >> 1 == count
                    by_inputs[place, 0], by_inputs[place, 1], by_inputs[place, 2] = stamp, low, high
                    by_inputs[place, 3] = value
                known[node] = by_inputs[place, 3]
    return True


@njit(nogil=True, cache=True)
def _copy(source: Words, target: Words, span: int, negated: int) -> None:
    for word in range(np.uint64(span)):
        target[word] = source[word] ^ np.uint64(-negated)


@njit(nogil=True, cache=True)
def _evaluate(
    gates: Wires,
    outputs: Wires,
    settings: Bits,
    planes: Words,
    known: Wires,
    stack: Wires,
    memory: Words,
    by_lanes: Wires,
    by_inputs: Wires,
    results: Words,
) -> None:
    width, words = planes.shape
    block, stamp = min(words, len(memory) // (width + 1)), 0
    for row in range(len(settings)):
        start = 0
        while start < words:
            span, count, stamp = min(block, words - start), 1, stamp + 1
            for word in range(span):
                memory[word] = 0
            for node in range(len(known)):
                known[node] = _UNKNOWN
            known[0] = 0
            for slot in range(width):
                known[slot + 1] = settings[row, slot]
                if settings[row, slot] == VARIES:
                    negated = 1 if planes[slot, start] & np.uint64(1) else 0
                    _copy(planes[slot, start:], memory[count * span :], span, negated)
                    known[slot + 1] = 2 * count + negated
                    count += 1
            if not _solve(gates, outputs, known, stack, memory, np.uint64(span), count, by_lanes, by_inputs, stamp):
                block = (block + 1) // 2
                continue
            for output in range(len(outputs)):
                value = known[outputs[output] >> 1] ^ (outputs[output] & 1)
                _copy(memory[(value >> 1) * span :], results[output, row, start:], span, value & 1)
            start += span


def evaluate(netlist: Netlist, settings: Bits, planes: Words) -> Words:
    """As `Netlist.evaluate`."""
    nodes = netlist.width + 1 + len(netlist.gates)
    known, stack = np.empty((2, nodes), dtype=np.int32)
    memory = np.empty(max(_MEMORY_WORDS, nodes), dtype=np.uint64)  # enough for every node, one word at a time
    tables = np.zeros(1 << _TABLE_BITS, dtype=np.int32), np.zeros((1 << _TABLE_BITS, 4), dtype=np.int32)
    results = np.empty((len(netlist.outputs), len(settings), planes.shape[1]), dtype=np.uint64)
    _evaluate(netlist.gates, netlist.outputs, settings, planes, known, stack, memory, *tables, results)
    return results
