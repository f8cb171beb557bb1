"""Evaluate a netlist in machine code, for jobs that repay the start-up of Numba.

Most of a circuit is idle once a row has fixed the directed edges and the vertex parameters. So for each row the
circuit is first reduced to the gates that still vary, and only those are run over the lanes, a block at a time.
The code does not depend on the circuit: it is compiled once, and Numba keeps it on disk.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from swigsat.enumeration.netlist import VARIES, Netlist, Words
from swigsat.enumeration.space import Bits

Wires = NDArray[np.int32]
_BLOCK = 128  # words; few enough for the live values to stay in the nearest caches
_UNKNOWN = -1


@njit(nogil=True, cache=True)
def _reduce(gates: Wires, outputs: Wires, width: int, known: Wires, kept: Wires, table: Wires, stack: Wires) -> int:
    """Fold constants and share equal gates, visiting only what the outputs need. Returns the number of nodes left.

    `known` gives each node's wire in the reduced circuit, and `kept` each reduced gate's inputs. `table` is a hash
    table of those gates. It is never cleared, since an entry counts only if it is a gate made in this call.
    """
    count, mask = width + 1, len(table) - 1
    for output in outputs:
        stack[0], height = output >> 1, int(known[output >> 1] == _UNKNOWN)
        while height:
            node = stack[height - 1]
            first, second = gates[node - width - 1, 0], gates[node - width - 1, 1]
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
                place = (low * 40503 + high * 9973) & mask
                twin = table[place]
                if not (width < twin < count and kept[twin, 0] == low and kept[twin, 1] == high):
                    twin = table[place] = count
                    kept[twin, 0], kept[twin, 1] = low, high
                    count += 1
                known[node] = 2 * twin
    return count


@njit(nogil=True, cache=True)
def _allocate(
    kept: Wires, count: int, results: Wires, width: int, register: Wires, free: Wires, code: Wires
) -> tuple[int, int]:
    """Write the gates that the results need, last first, over few registers. Returns how many there are of each."""
    for node in range(count):
        register[node] = node if node <= width else _UNKNOWN
    registers, spare, length = width + 1, 0, 0
    for wire in results:
        if register[wire >> 1] == _UNKNOWN:
            register[wire >> 1] = registers
            registers += 1
    for node in range(count - 1, width, -1):
        if register[node] == _UNKNOWN:
            continue
        for side in range(2):
            source = kept[node, side] >> 1
            if register[source] == _UNKNOWN and spare:
                spare -= 1
                register[source] = free[spare]
            elif register[source] == _UNKNOWN:
                register[source] = registers
                registers += 1
            code[length, side] = 2 * register[source] + (kept[node, side] & 1)
        code[length, 2] = free[spare] = register[node]
        spare += 1
        length += 1
    return length, registers


@njit(nogil=True, cache=True)
def _run(code: Wires, length: int, memory: Words, block: np.uint64) -> None:
    """Unsigned indices need no test for wrapping around, which lets the inner loop become vector instructions."""
    for step in range(length - 1, -1, -1):
        first, second = code[step, 0], code[step, 1]
        a, b, target = np.uint64(first >> 1) * block, np.uint64(second >> 1) * block, np.uint64(code[step, 2]) * block
        flip_a, flip_b = np.uint64(-(first & 1)), np.uint64(-(second & 1))
        for word in range(block):
            memory[target + word] = (memory[a + word] ^ flip_a) & (memory[b + word] ^ flip_b)


@njit(nogil=True, cache=True)
def _evaluate(
    gates: Wires, outputs: Wires, settings: Bits, planes: Words, work: Wires, table: Wires, results: Words, block: int
) -> None:
    width, words = planes.shape
    nodes = width + 1 + len(gates)
    known, stack, register, wires = work[0], work[1], work[2], work[3][: len(outputs)]
    kept, code = np.empty((nodes, 2), np.int32), np.empty((nodes, 3), np.int32)
    for row in range(len(settings)):
        for node in range(nodes):
            known[node] = _UNKNOWN
        known[0] = 0
        for slot in range(width):
            known[slot + 1] = 2 * (slot + 1) if settings[row, slot] == VARIES else settings[row, slot]
        count = _reduce(gates, outputs, width, known, kept, table, stack)
        for output in range(len(outputs)):
            wires[output] = known[outputs[output] >> 1] ^ (outputs[output] & 1)
        if wires[0] == 0:  # every output implies the first
            continue
        length, registers = _allocate(kept, count, wires, width, register, stack, code)
        memory = np.empty(registers * block, np.uint64)
        for word in range(block):
            memory[word] = 0
        for start in range(0, words, block):
            span = np.uint64(min(block, words - start))
            for slot in range(width):
                if settings[row, slot] == VARIES:
                    _copy(planes[slot, start:], memory[(slot + 1) * block :], span, 0)
            _run(code, length, memory, np.uint64(block))
            for output in range(len(outputs)):
                wire = wires[output]
                _copy(memory[register[wire >> 1] * block :], results[output, row, start:], span, wire & 1)


@njit(nogil=True, cache=True)
def _copy(source: Words, target: Words, span: np.uint64, negated: int) -> None:
    for word in range(span):
        target[word] = source[word] ^ np.uint64(-negated)


def evaluate(netlist: Netlist, settings: Bits, planes: Words) -> Words:
    """As `Netlist.evaluate`."""
    nodes = netlist.width + 1 + len(netlist.gates)
    results = np.zeros((len(netlist.outputs), len(settings), planes.shape[1]), dtype=np.uint64)
    work = np.empty((4, nodes + len(netlist.outputs)), dtype=np.int32)
    table = np.zeros(2 << nodes.bit_length(), dtype=np.int32)
    _evaluate(netlist.gates, netlist.outputs, settings, planes, work, table, results, _BLOCK)
    return results
