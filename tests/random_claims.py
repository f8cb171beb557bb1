"""Seeded random text in the claims language, and the evaluation of its normal form on one graph."""

import networkx as nx

from swigsat.kernel.atoms import ground
from swigsat.kernel.circuit import OFF, ON, Circuit
from swigsat.kernel.program import Program
from swigsat.kernel.statement import normalize
from swigsat.kernel.syntax import Source
from swigsat.kernel.translate import Translation, World, constant, order_vector

# In a form, S is a set, V a vertex, G a graph, T a truth value and O an order. v, w and K are bound names.
# Within `least` and `greatest`, M is a set that is positive in the fixed point's variable.
PLAIN = {
    "S": [
        "({S} | {S})", "({S} & {S})", "({S} - {S})", "pa({G}, {S})", "ch({G}, {S})", "sib({G}, {S})", "an({G}, {S})",
        "de({G}, {S})", "dis({G}, {S})", "vertices({G})", "least(lambda {K}: {S} | {M})",
    ],
    "G": [
        "cut_in({G}, {S})", "cut_out({G}, {S})", "cut({G}, {S}, {S})", "induced({G}, {S})", "project({G}, {S})",
        "swig({G}, {S})", "fix({G}, {S})",
    ],
    "T": [
        "dsep({G}, {S}, {S}, {S})", "dsep({G}, {S}, {S}, {S})", "({S} <= {S})", "({V} in {S})", "disjoint({S}, {S})",
        "(not {T})", "({T} and {T})", "({T} or {T})", "({T} == {T})", "fixable({G}, {V})", "({S} == {S})",
    ],
    "M": ["pa({G}, {M})", "ch({G}, {M})", "sib({G}, {M})", "({M} & {S})", "({M} | {M})", "({M} - {S})", "an({G}, {M})"],
    "V": [],
}  # fmt: skip
EXOTIC = {
    "S": [
        "fixed({S})", "{{{v} for {v} in {S_} if {T}}}", "({S} if {T} else {S})", "before({O}, {V})", "nodes({G})",
        "greatest(lambda {K}: {M})", "{{{V}, {V}}}", "{{{w} for {v} in {S_} for {w} in pa(G, {v}) if {T}}}", "set()",
        "with_sib({G}, {S})", "least(lambda {K}: {S} | {M})",
    ],
    "G": [
        "graph({S_}, lambda {v}, {w}: {v} in {R}, lambda {v}, {w}: {T})", "({G} if {T} else {G})",
        "graph(nodes({G_}), lambda {v}, {w}: {T}, lambda {v}, {w}: {v} in {R})",
    ],
    "T": [
        "any({T} for {v} in {S_})", "all({T} for {v} in {S_})", "any({T} for {L} in subsets({S_}))",
        "all({T} for {L} in subsets({S_}))", "any({T} for {o} in orders({G_}))", "all({T} for {o} in orders(G))",
        "(len({S}) > 1)", "(len({S}) <= len({S}))", "(len({S}) == 2)", "(3 > len({S}))", "({S} < {S})", "({G} == {G})",
        "reachable({G}, {S})", "identified({G}, {S}, {S})", "backdoor({G}, {S}, {S}, {S})", "intrinsic({G}, {S})",
        "adjustment({G}, {S}, {S}, {S})", "g_criterion({G}, {O}, {S}, {S}, {S})", "({T} if {T} else {T})",
    ],
    "M": [
        "({M} & {M})", "{{{v} for {v} in {M_} if pa(G, {v}) & {M}}}", "(vertices(G) - de(G, vertices(G) - {M}))",
        "({S} if {M} else set())", "dis(induced({G}, {M}), {S})", "fixed({M})",
        "{{{v} for {v} in {S_} if ch(G, {v}) <= {M}}}",
    ],
    "V": ["({V} if {T} else {V})", "fixed({V})"],
}  # fmt: skip
RELATIONS = ["pa({G}, {w})", "ch({G}, {w})", "sib({G}, {w})", "an({G}, {w})", "de({G}, pa({G}, {w}))", "dis({G}, {w})"]


class Writer:
    def __init__(self, rng, exotic):
        self.rng, self.exotic, self.count = rng, exotic, 0

    def write(self, kind, depth, scope):
        rng = self.rng
        forms = EXOTIC[kind] if rng.random() < self.exotic else PLAIN[kind]
        if kind != "T" and (depth <= 0 or not forms or rng.random() < {"G": 0.55, "S": 0.4}.get(kind, 0.15)):
            return rng.choice(scope[kind] + scope["V"] * (kind == "S"))
        form = rng.choice(forms if depth > 0 else ["({V} in {S})", "({S} <= {S})"])
        return self.fill(form, depth - 1, scope)

    def fill(self, form, depth, outer):
        self.count += 1
        names = {key: f"{key}{self.count}" for key in "vwKLo" if f"{{{key}}}" in form}
        scope = dict(outer)
        for key, kind in (("v", "V"), ("w", "V"), ("L", "S"), ("o", "O")):
            scope[kind] = scope[kind] + [names[key]] * 3 if key in names else scope[kind]
        if "K" in names:
            scope["M"] = [names["K"]]
        writer = self

        class Blanks(dict):
            """A trailing underscore marks a part that is outside the scope of the form's own names."""

            def __missing__(self, key):
                if key == "R":
                    return writer.fill(writer.rng.choice(RELATIONS).replace("{w}", names["w"]), depth, outer)
                if key == "O":
                    return writer.rng.choice(scope["O"])
                return writer.write(key[0], depth, outer if key.endswith("_") else scope)

        return form.format_map(Blanks(names))


def random_claim(rng, exotic, depth=2):
    scope = {"S": ["X", "Y", "Z"], "V": ["a", "b"], "G": ["G"], "O": ["order"], "M": []}
    writer = Writer(rng, exotic)
    lines = [f"assume({writer.write('T', depth, scope)})" for _ in range(rng.randint(0, 2))]
    body = "\n    ".join([*lines, f"assert {writer.write('T', depth, scope)}"])
    order = ", order: Order" if "order," in body else ""
    parameters = f"G: {rng.choice(['Dag', 'Admg'])}, X: Set, Y: Set, Z: Set, a: Vertex, b: Vertex{order}"
    return f"@claim\ndef c({parameters}):\n    {body}\n"


def statement_of(text, name="c"):
    return normalize(Program.parse(Source(text, "random")), name)


def random_bindings(rng, graph, statement):
    density = rng.choice([0.2, 0.35, 0.5])
    dag = nx.DiGraph(graph.directed)
    dag.add_nodes_from(graph.vertices)
    draw = {
        "vertex": lambda: [rng.choice(graph.vertices)],
        "set": lambda: [v for v in graph.vertices if rng.random() < density],
        "order": lambda: list(nx.lexicographical_topological_sort(dag, key=lambda _: rng.random())),
    }
    return {name: draw[sort]() for name, sort in statement.sorts.items()}


def world_of(statement, graph, bindings):
    def value(name, sort):
        members = bindings[name]
        return order_vector([members.index(v) for v in V]) if sort == "order" else constant([v in members for v in V])

    V = graph.vertices
    directed = [constant([(u, v) in graph.directed for v in V]) for u in V]
    bidirected = [constant([(u, v) in graph.bidirected or (v, u) in graph.bidirected for v in V]) for u in V]
    return World(directed, bidirected, {term: value(name, term.sort) for name, term in statement.parameters.items()})


def evaluated_by_kernel(statement, goal, graph, bindings, judge=None):
    world = world_of(statement, graph, bindings)
    return (
        Translation(Circuit(), world, lambda shape: ON if judge(ground(shape, ON.__eq__)) else OFF).truth(goal, {})
        == ON
    )
