"""Find whether the dynamic extended g-formula gives the outcome under a dynamic regime.

In a rule, a treatment's name is its natural value, and the name with + is the value that the regime assigned.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Iterable

from swigsat.cli.arguments import graph_of
from swigsat.cli.effects import add_effect, add_search
from swigsat.cli.output import Output
from swigsat.common.errors import InputError


def configure(parser: ArgumentParser) -> None:
    add_effect(parser)
    meaning = 'what one treatment\'s rule reads, as in "A2: L, A1+, A2"; repeat for more (default: nothing)'
    parser.add_argument("--rule", action="append", default=[], metavar="A:INPUTS", help=meaning)
    add_search(parser)
    drawing = "draw the dynamic SWIG to .svg, .tikz or .tex; repeat for more"
    parser.add_argument("-o", "--output", action="append", default=[], metavar="OUT", help=drawing)


def _rules(texts: Iterable[str], vertices: Collection[str]) -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {}
    for text in texts:
        cuts = [(text[:at].strip(), text[at + 1 :].strip()) for at, character in enumerate(text) if character == ":"]
        if not cuts:
            raise InputError(f'the rule {text!r} has no colon; write it as in "A2: L, A1+"')
        treatment, inputs = next((cut for cut in reversed(cuts) if cut[0] in vertices), cuts[0])  # a name may hold one
        rules.setdefault(treatment, []).append(inputs)
    return rules


def run(args: Namespace, out: Output) -> int:
    from swigsat.queries.regimes import regime

    graph = graph_of(args, out)
    options = {name: getattr(args, name) for name in ("order", "time_order", "certify", "timeout")}
    result = regime(graph, args.do, args.outcome, rules=_rules(args.rule, graph.vertices), **options)
    for path in args.output:
        result.dynamic_swig.picture().save(path)
    out.result(result.text(args.latex), result.as_json())
    return 0
