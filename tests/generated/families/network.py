"""Networks of resistors, switches, capacitors, inductors and sources. Without inductors they are
thermal networks too.

A normal tree, which takes in voltage sources, capacitors, resistors and inductors in that order,
tells the states: its capacitors, and the inductors outside it. Any other raises the index.
"""

from collections import defaultdict
from dataclasses import dataclass

from ..algebra import Matrix, Vector, combined, identity, solve
from ..model import Block, Clause, Equal
from ..problem import Problem
from .linear import Signal, Sources

COMPONENTS = """\
connector Pin
  Real v;
  flow Real i;
end Pin;
model Ground
  Pin p;
equation
  p.v = 0;
end Ground;
model Branch
  Pin p, n;
  Real v = p.v - n.v, i;
equation
  p.i = i;
  p.i + n.i = 0;
end Branch;
"""

Terms = list[tuple[str, int, float]]  # a kind of unknown, its node or branch, and its coefficient


@dataclass
class Branch:
    kind: str  # V, C, R, L or I; S is a switch
    plus: int
    minus: int
    value: float
    in_tree: bool = False
    start: float = 0
    signal: Signal | None = None
    closed: tuple[float, float] = (0, 2)

    @property
    def is_state(self) -> bool:
        return self.kind == ("C" if self.in_tree else "L")

    def across(self, unknown: str, factor: float = 1) -> Terms:
        return [(unknown, self.plus, factor), (unknown, self.minus, -factor)]


def draw_branches(p: Problem, nodes: int) -> list[Branch]:
    kinds = p.random.choice(["CCRRLL", "CRRRL", "CCCRR", "RRLL"])
    pairs = [p.random.sample([node, p.random.randrange(node)], 2) for node in range(1, nodes)]
    pairs += [p.random.sample(range(nodes), 2) for _ in range(p.random.randint(1, nodes))]
    drawn = ["V", *p.random.choices(kinds, k=len(pairs) - 1)]
    branches = [Branch(kind, a, b, p.between(0.5, 2)) for kind, (a, b) in zip(drawn, pairs)]
    group = list(range(nodes))
    for branch in sorted(branches, key=lambda each: "VCRL".index(each.kind)):
        a, b = group[branch.plus], group[branch.minus]
        branch.in_tree = a != b
        group = [a if each == b else each for each in group]
        if branch.kind == "R" and not branch.in_tree and p.chance(0.6):
            branch.kind = "S"
        if branch.kind in "CL":
            branch.value /= 5
            branch.start = p.signed(0, 1) if p.chance(0.7) else 0
        if branch.kind == "C" and "L" not in kinds and p.chance(0.2):
            branch.value /= 1e4
            p.stiff = True
    if p.chance(0.5):
        a, b = p.random.sample(range(nodes), 2)
        branches.append(Branch("I", a, b, 0))
    return branches


class Network:
    def __init__(self, p: Problem) -> None:
        self.problem = p
        self.nodes = p.random.choice([2, 3, 3, 4, 5, 6, 9])
        self.branches = draw_branches(p, self.nodes)
        self.states = [k for k, branch in enumerate(self.branches) if branch.is_state]
        self.sources = Sources(p)
        self.volt, self.ampere = p.unit(), p.unit()
        self.names: list[tuple[str, str]] = []  # of each branch's voltage and current
        dependent = {b.kind for b in self.branches if b.kind in "CL" and not b.is_state}
        for branch in self.branches:
            if branch.kind in "VI":
                unit, store = (self.volt, "C") if branch.kind == "V" else (self.ampere, "L")
                steps = [] if store in dependent else ["step"]  # there, one would be an impulse
                branch.signal = self.sources.signal(unit, ["sine", "ramp", *steps])
            if branch.kind == "S":
                on, off = sorted([self.sources.instant(), self.sources.instant()])
                branch.closed = (on, off)

    def write_law(self, branch: Branch, v: str, i: str) -> None:
        p, ohm = self.problem, self.volt / self.ampere
        if branch.signal:
            p.equal(v if branch.kind == "V" else i, branch.signal.text)
        elif branch.kind == "C":
            p.smooth(f"{p.given(branch.value * p.span / ohm)}*der({v})", i)
        elif branch.kind == "L":
            p.smooth(f"{p.given(branch.value * p.span * ohm)}*der({i})", v)
        elif branch.kind == "R":
            p.smooth(v, f"{p.given(branch.value * ohm)}*{i}")
        else:
            closed, drop = p.declare("Boolean", "closed"), f"{p.given(branch.value * ohm)}*{i}"
            p.equal(closed, f"({p.reached(branch.closed[0])} and not ({p.reached(branch.closed[1])}))")
            forms: list[Clause] = [
                Equal("0", f"if {closed} then {v} - {drop} else {i}"),
                Block({f"if {closed} then": [Equal(v, drop)], "else": [Equal(i, "0")]}),
            ]
            p.add(forms[p.chance(0.5)])
        if branch.is_state:
            name, unit = (v, self.volt) if branch.kind == "C" else (i, self.ampere)
            p.model.initial_equations.append(Equal(name, p.given(branch.start * unit)))
        self.names.append((v, i))

    def write_flat(self) -> None:
        p = self.problem
        potentials = [p.real("u", self.volt) for _ in range(self.nodes)]
        currents = [""] * self.nodes
        for branch in self.branches:
            v, i = p.real("v", self.volt), p.real("i", self.ampere)
            p.equal(v, f"{potentials[branch.plus]} - {potentials[branch.minus]}")
            currents[branch.plus] += f" + {i}"
            currents[branch.minus] += f" - {i}"
            self.write_law(branch, v, i)
        p.smooth(potentials[0], "0")
        for total in currents[1:]:
            p.equal(total.strip(), "0")

    def write_connected(self) -> None:
        p = self.problem
        p.uses(COMPONENTS)
        pins: list[list[str]] = [[] for _ in range(self.nodes)]
        pins[0].append(p.declare("Ground", "ground") + ".p")
        for branch in self.branches:
            nominals = f"v(nominal = {self.volt})", f"i(nominal = {self.ampere})"
            name = p.declare("Branch", branch.kind, *nominals)
            for node, pin in (branch.plus, f"{name}.p"), (branch.minus, f"{name}.n"):
                if pins[node]:
                    p.add(f"connect({pin}, {p.random.choice(pins[node])})")
                pins[node].append(pin)
            self.write_law(branch, f"{name}.v", f"{name}.i")

    def equations(self, time: float) -> list[tuple[Terms, Vector]]:
        """For the potentials u, the currents i, and the rates of both. A rate that does not matter
        is set to 0."""
        count = len(self.states)
        zero, own = [0.0] * (count + 4), dict(zip(self.states, identity(count + 4)))
        sums: dict[tuple[str, int], Terms] = defaultdict(list)
        rows: list[tuple[Terms, Vector]] = [([("u", 0, 1)], zero), ([("du", 0, 1)], zero)]
        for k, branch in enumerate(self.branches):
            for unknown, node, sign in branch.across("i") + branch.across("di"):
                sums[unknown, node].append((unknown, k, sign))
            given: Terms = branch.across("u") if branch.in_tree else [("i", k, 1)]
            rate: Terms = branch.across("du") if branch.in_tree else [("di", k, 1)]
            if branch.signal:
                weights = branch.signal.weights(time)
                rows += [(given, zero[4:] + weights), (rate, zero[4:] + self.sources.rate(weights))]
                continue
            if branch.kind == "C":
                law = [("i", k, -1.0), *branch.across("du", branch.value)]
            elif branch.kind == "L":
                law = [("di", k, -branch.value), *branch.across("u")]
            else:
                closed = branch.closed[0] <= time < branch.closed[1]
                law = [("i", k, -branch.value), *branch.across("u", closed)]
            rows += [(law, zero), (given, own[k]) if branch.is_state else (rate, zero)]
        return rows + [(terms, zero) for (_, node), terms in sums.items() if node]

    def system(self, time: float) -> tuple[Matrix, dict[str, Vector]]:
        rows = self.equations(time)
        unknowns = sorted({(kind, index) for terms, _ in rows for kind, index, _ in terms})
        sparse = [{(kind, index): value for kind, index, value in terms} for terms, _ in rows]
        matrix = [[row.get(unknown, 0) for unknown in unknowns] for row in sparse]
        found = dict(zip(unknowns, solve(matrix, [right for _, right in rows])))
        rates, outputs = [], {}
        for k, (branch, (v, i)) in enumerate(zip(self.branches, self.names)):
            outputs[v] = combined(found["u", branch.plus], -1, found["u", branch.minus])
            outputs[i] = found["i", k]
            if branch.is_state:
                rates.append([x / branch.value for x in outputs[i if branch.kind == "C" else v]])
        return rates, outputs


def network(p: Problem) -> None:
    net = Network(p)
    p.random.choice([net.write_flat, net.write_connected])()
    units = {v: net.volt for v, _ in net.names} | {i: net.ampere for _, i in net.names}
    net.sources.solve(net.system, [net.branches[k].start for k in net.states], units)
