"""Random functions with loops, branches and arrays, and their derivatives. Each piece of text comes
with a closure that does the same, on complex numbers so that it gives the derivative too."""

import cmath
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from ..model import Block, Clause, lines
from ..problem import Problem
from ..solution import Values
from .manufactured import BINARY, UNARY, slope

HELPERS = """\
record Pair
  Real left, right;
end Pair;
function turned
  input Real x, y;
  input Real angle = 0.5;
  output Real p, q;
algorithm
  p := x*cos(angle) - y*sin(angle);
  q := x*sin(angle) + y*cos(angle);
end turned;
function swapped
  input Pair pair;
  output Pair other = Pair(pair.right, pair.left);
end swapped;
function mean
  input Real x[:];
  output Real y;
algorithm
  y := if size(x, 1) == 1 then x[1] else (x[1] + (size(x, 1) - 1)*mean(x[2:end]))/size(x, 1);
end mean;
"""
SCALARS = ["a", "b", "c", "pair.left", "pair.right"]


@dataclass
class Frame:
    reals: dict[str, complex]
    counters: dict[str, int] = field(default_factory=dict)

    def items(self, size: int) -> list[complex]:
        return [self.reals[f"w[{k + 1}]"] for k in range(size)]


class Break(Exception):
    pass


class Return(Exception):
    pass


Action = Callable[[Frame], None]
Statements = tuple[list[Clause], Action]


class Programmer:
    def __init__(self, p: Problem) -> None:
        self.random = p.random
        self.size = p.random.choice([2, 3, 8, 9, 12])
        self.counters = ["m"]  # those in scope

    def index(self) -> tuple[str, Callable[[Frame], int]]:
        name, step, shift = self.random.choice(self.counters), self.random.randint(1, 3), self.random.randrange(5)
        text = f"mod({step}*{name} + {shift}, size(w, 1)) + 1"
        return text, lambda frame: (step * frame.counters[name] + shift) % self.size + 1

    def place(self) -> tuple[str, Callable[[Frame], str]]:
        if self.random.random() < 0.5:
            name = self.random.choice(SCALARS)
            return name, lambda _: name
        text, index = self.index()
        return f"w[{text}]", lambda frame: f"w[{index(frame)}]"

    def expression(self, depth: int) -> tuple[str, Callable[[Frame], complex]]:
        if depth == 0 and self.random.random() < 0.15:
            text = self.random.choice(["mean(w)", "sum(w)/size(w, 1)", "sum(w[z] for z)/size(w, 1)"])
            return text, lambda frame: sum(frame.items(self.size)) / self.size
        if depth == 0:
            text, place = self.place()
            return text, lambda frame: frame.reals[place(frame)]
        (a, x), (b, y) = (self.expression(self.random.randrange(depth)) for _ in range(2))
        form = self.random.choice([*UNARY, *BINARY, *BINARY, *BINARY])
        text = form.replace("#", a).replace("@", b)
        return text, lambda f: UNARY[form](x(f)) if form in UNARY else BINARY[form](x(f), y(f))

    def condition(self) -> tuple[str, Callable[[Frame], bool]]:
        (text, index), bound = self.index(), self.random.randint(1, self.size)
        return f"{text} > {bound}", lambda frame: index(frame) > bound

    def assignment(self, _: int) -> Statements:
        (target, place), (source, value) = self.place(), self.expression(self.random.randrange(3))
        return [f"{target} := {source}"], lambda f: f.reals.update({place(f): value(f)})

    def overlapping(self, _: int) -> Statements:
        """Statements that read what they write."""
        n = self.size

        def move(frame: Frame, sources: list[int]) -> None:
            old = frame.items(n)
            frame.reals.update({f"w[{k + 1}]": old[source] for k, source in enumerate(sources)})

        def turn(frame: Frame) -> None:
            x, y, cos, sin = frame.reals["b"], frame.reals["a"], cmath.cos(0.5), cmath.sin(0.5)
            frame.reals.update(a=x * cos - y * sin, b=x * sin + y * cos)

        def swap(frame: Frame) -> None:
            reals = frame.reals
            reals["pair.left"], reals["pair.right"] = reals["pair.right"], reals["pair.left"]

        def centre(frame: Frame) -> None:
            old = frame.items(n)
            frame.reals.update({f"w[{k + 1}]": (x - old[0] / 2) / 2 for k, x in enumerate(old)})

        forms: dict[str, Action] = {
            "w[2:end] := w[1:end - 1]": lambda f: move(f, [0, *range(n - 1)]),
            "w := w[end:-1:1]": lambda f: move(f, [*reversed(range(n))]),
            "w := cat(1, w[2:end], {w[1]})": lambda f: move(f, [*range(1, n), 0]),
            "w[{1, 2}] := w[{2, 1}]": lambda f: move(f, [1, 0]),
            "w := (w .- w[1]/2)/2": centre,
            "(a, b) := turned(b, a)": turn,
            "pair := swapped(pair)": swap,
            "pair := Pair(pair.right, pair.left)": swap,
        }
        text, action = self.random.choice(list(forms.items()))
        return [text], action

    def branches(self, depth: int) -> Statements:
        (text, holds), (first, do), (second, otherwise) = self.condition(), self.body(depth), self.body(depth)
        block = Block({f"if {text} then": first, "else": second})
        return [block], lambda frame: (do if holds(frame) else otherwise)(frame)

    def leap(self, _: int) -> Statements:
        text, holds = self.condition()
        kind = Break if len(self.counters) > 1 and self.random.random() < 0.9 else Return

        def action(frame: Frame) -> None:
            if holds(frame):
                raise kind

        return [Block({f"if {text} then": [kind.__name__.lower()]})], action

    def repetition(self, depth: int) -> Statements:
        name, turns = f"k{len(self.counters)}", self.random.randint(0, 4)
        self.counters.append(name)
        body, do = self.body(depth)
        self.counters.pop()
        forms: list[tuple[list[Clause], range]] = [
            ([Block({f"for {name} in 1:{turns} loop": body})], range(1, turns + 1)),
            ([Block({f"for {name} in {turns}:-2:-1 loop": body})], range(turns, -2, -2)),
            (
                [f"{name} := 0", Block({f"while {name} < {turns} loop": [f"{name} := {name} + 1", *body]})],
                range(1, turns + 1),
            ),
        ]
        text, values = self.random.choice(forms)

        def action(frame: Frame) -> None:
            with suppress(Break):
                for frame.counters[name] in values:
                    do(frame)

        return text, action

    def body(self, depth: int) -> Statements:
        kinds: list[Callable[[int], Statements]] = []
        kinds += [self.assignment] * 4 + [self.overlapping] * 2
        kinds += [self.branches, self.repetition, self.repetition] if depth else []
        kinds += [self.leap] if depth < 2 else []
        parts = [kind(depth - 1) for kind in self.random.choices(kinds, k=self.random.randint(1, 2 + 2 * depth))]

        def action(frame: Frame) -> None:
            for _, do in parts:
                do(frame)

        return [statement for text, _ in parts for statement in text], action


def program(p: Problem) -> None:
    programmer, name, m = Programmer(p), p.name("f"), p.random.randint(0, 5)
    body, action = programmer.body(2)
    n = programmer.size
    p.uses(HELPERS)
    p.uses(
        f"function {name}\n  input Real u;\n  input Integer m, n;\n"
        f"  output Real w[{p.random.choice(['n', str(n)])}] = {{cos(z*u/n) for z in 1:n}};\n"
        "  output Real a = u;\n"
        "protected\n  Real b = 1, c = u/2;\n  Pair pair = Pair(-u, 0);\n  Integer k1, k2;\n"
        f"algorithm\n{lines([*body, 'a := a + b + c + pair.left - pair.right'])}end {name};\n"
    )

    @cache
    def results(time: complex) -> list[complex]:
        u = cmath.sin(2 * time + 1)
        items = {f"w[{z}]": cmath.cos(z * u / n) for z in range(1, n + 1)}
        frame = Frame(dict(zip(SCALARS, [u, 1, u / 2, -u, 0])) | items, {"m": m})
        with suppress(Return):
            action(frame)
            frame.reals["a"] = sum(frame.reals[each] for each in SCALARS[:4]) - frame.reals["pair.right"]
        return [*frame.items(n), frame.reals["a"]]

    w, dw = (p.real(stem, 1, sizes=f"[{n}]") for stem in ("w", "dw"))
    a, da, first = p.real("a", 1), p.real("da", 1), p.real("first", 1)
    count = p.parameter(str(m), "Integer") if p.chance(0.5) else m
    p.add(f"({w}, {a}) = {name}(sin(2*{p.clock} + 1), {count}, {n})")
    p.equal(dw, f"{p.span}*der({w})")
    p.equal(da, f"{p.span}*der({a})")
    p.equal(first, f"sum({name}(sin(1), n = {n}, m = {m}))")
    columns = [(f"{w}[{z}]", f"{dw}[{z}]") for z in range(1, n + 1)] + [(a, da)]

    def values(time: float) -> Values:
        found = {first: sum(results(0)[:n]).real}
        for k, (value, rate) in enumerate(columns):
            found |= {value: results(time)[k].real, rate: slope(lambda t: results(t)[k], time)}
        return found

    p.solution(dict.fromkeys(values(0), 1)).piece(0, values)
