"""Array equations and for-equations, in sizes on both sides of the one at which minimo stops
writing them out."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from ..algebra import Vector, dot
from ..model import Block, Clause, Equal, loop, number
from ..problem import Problem
from ..solution import Values

SIZES = [1, 2, 3, 5, 8, 9, 10, 13, 17]


@dataclass(frozen=True)
class Array:
    text: str
    size: int
    value: Callable[[float], Vector]


def literal(values: Vector) -> str:
    return f"{{{', '.join(map(repr, values))}}}"


def subscript(first: int, step: int) -> str:
    """Of the i-th item of first:step:…"""
    return f"{first - step} {'-' if step < 0 else '+'} {'' if abs(step) == 1 else f'{abs(step)}*'}i"


class Expressions:
    """Draws vector expressions of any size over the variables so far."""

    def __init__(self, p: Problem) -> None:
        self.problem = p
        self.variables: list[Array] = []
        self.smooth = True

    def stride(self, size: int) -> tuple[Array, int, int] | None:
        random = self.problem.random
        large = [each for each in self.variables if each.size >= size]
        if not large:
            return None
        source = random.choice(large)
        step = random.choice([k for k in (1, 1, 2, 3) if k * (size - 1) < source.size])
        first = random.randint(1, source.size - step * (size - 1))
        return (source, first, step) if random.random() < 0.7 else (source, first + step * (size - 1), -step)

    def leaf(self, size: int) -> Array:
        p = self.problem
        if (stride := self.stride(size)) and p.chance(0.7):
            source, first, step = stride
            picks = [first + step * k for k in range(size)]
            text = p.random.choice(
                [
                    f"{source.text}[{first}:{step}:{picks[-1]}]",
                    f"{source.text}[{first}:{step}:end - {source.size - picks[-1]}]",
                    f"{{{source.text}[{subscript(first, step)}] for i in 1:{size}}}",
                ]
            )
        else:
            source = p.random.choice(self.variables)
            picks = [p.random.randint(1, source.size) for _ in range(size)]
            table = literal(list(picks))
            text = f"{source.text}[{p.parameter(table, 'Integer', f'[{size}]') if p.chance(0.5) else table}]"
        return Array(text, size, lambda time: [source.value(time)[k - 1] for k in picks])

    def elementwise(self, size: int, depth: int) -> Array:
        a, b = self.draw(size, depth), self.draw(size, depth)
        forms: dict[str, Callable[[float, float], float]] = {
            f"({a.text} + {b.text})/2": lambda x, y: (x + y) / 2,
            f"0.5*({a.text} - {b.text})": lambda x, y: (x - y) / 2,
            f"{a.text} .* {b.text}": lambda x, y: x * y,
            f"{a.text} ./ (2 .+ {b.text} .^ 2)": lambda x, y: x / (2 + y * y),
            f"sin({a.text})": lambda x, _: math.sin(x),
            f"-{a.text}": lambda x, _: -x,
            f"diagonal({a.text})*{b.text}": lambda x, y: x * y,
            f"[{a.text}, {b.text}]*{{0.25, -0.75}}": lambda x, y: x / 4 - 3 * y / 4,
            f"{{0.25, -0.75}}*{{{a.text}, {b.text}}}": lambda x, y: x / 4 - 3 * y / 4,
            f"vector(transpose([{a.text}]))": lambda x, _: x,
            f"if {size} > 8 then {a.text} else {b.text}": lambda x, y: x if size > 8 else y,
        }
        text, apply = self.problem.random.choice(list(forms.items()))
        return Array(f"({text})", size, lambda t: list(map(apply, a.value(t), b.value(t))))

    def reduced(self, size: int, depth: int) -> Array:
        n = self.problem.random.choice(SIZES)
        a, b, c = self.draw(n, depth), self.draw(n, 0), self.draw(size, 0)
        forms: dict[str, Callable[[Vector, Vector], float]] = {
            f"sum({a.text})/{n}*{c.text}": lambda x, _: sum(x) / n,
            f"product(cos({a.text}/3))*{c.text}": lambda x, _: math.prod(math.cos(k / 3) for k in x),
            f"({a.text}*{b.text})/{n}*{c.text}": lambda x, y: dot(x, y) / n,
            f"outerProduct({c.text}, {a.text})*{b.text}/{n}": lambda x, y: dot(x, y) / n,
            f"{a.text}*fill({c.text}, {n})/{n}": lambda x, _: sum(x) / n,
        }
        if not self.smooth:
            forms[f"max({a.text})*{c.text}"] = lambda x, _: max(x)
            forms[f"min(abs({a.text}))*{c.text}"] = lambda x, _: min(map(math.fabs, x))
        text, apply = self.problem.random.choice(list(forms.items()))

        def value(time: float) -> Vector:
            factor = apply(a.value(time), b.value(time))
            return [factor * item for item in c.value(time)]

        return Array(f"({text})", size, value)

    def joined(self, size: int, depth: int) -> Array:
        cut = self.problem.random.randint(1, size)
        a = self.draw(cut, depth)
        if cut == size:
            return Array(f"cat(1, zeros(0), {a.text})", size, a.value)
        b = self.draw(size - cut, depth)
        return Array(f"cat(1, {a.text}, {b.text})", size, lambda t: a.value(t) + b.value(t))

    def draw(self, size: int, depth: int) -> Array:
        if depth == 0:
            return self.leaf(size)
        form = self.problem.random.choice([self.elementwise] * 2 + [self.reduced, self.joined])
        return form(size, self.problem.random.randrange(depth))

    def variable(self, size: int, value: Callable[[float], Vector]) -> str:
        name = self.problem.real("a", 1, sizes=f"[{size}]")
        self.variables.append(Array(name, size, cache(value)))
        return name

    def decays(self) -> None:
        p = self.problem
        n = p.random.choice(SIZES)
        starts = [p.signed(0.2, 1) for _ in range(n)]
        x = self.variable(n, lambda t: [a * math.exp(-t * k / n) for k, a in enumerate(starts, 1)])
        cut, rate = p.random.randint(0, n), p.given(-1 / (n * p.span))
        p.model.initial_equations.append(Equal(x, literal(starts)))
        p.add(loop(f"i in {cut}:-1:1", Equal(f"der({x}[i])", f"{rate}*i*{x}[i]")))
        p.equal(f"der({x}[{cut + 1}:end])", f"{rate}*({cut + 1}:{n}) .* {x}[{cut + 1}:{n}]")

    def defined(self) -> None:
        n = self.problem.random.choice(SIZES)
        a = self.draw(n, 3)
        self.problem.equal(self.variable(n, a.value), a.text)

    def running_mean(self) -> None:
        p, a = self.problem, self.problem.random.choice(self.variables)
        x, n = a.text, a.size
        y = self.variable(n, lambda t: [s / k for k, s in enumerate(accumulate(a.value(t)), 1)])
        step = Equal(f"i*{y}[i]", f"(i - 1)*{y}[i - 1] + {x}[i]")
        forms: list[list[Clause]] = [
            [Equal(f"{y}[1]", f"{x}[1]"), loop(f"i in 2:{n}", step)],
            [loop(f"i in 1:{n}", Block({"if i > 1 then": [step], "else": [Equal(f"{y}[i]", f"{x}[i]")]}))],
            [loop(f"i in 1:{n}", Equal(f"{y}[i]", f"sum({x}[1:i])/i"))],
            [loop("i", Equal(f"i*{y}[i]", f"sum({x}[j] for j in 1:i)"))],
            [Equal(y, f"{{sum(if j <= i then {x}[j] else 0 for j in 1:{n})/i for i in 1:{n}}}")],
        ]
        if p.chance(0.2):
            p.model.algorithms.append(loop(f"i in 1:{n}", f"{y}[i] := sum({x}[1:i])/i"))
        else:
            p.add(*p.random.choice(forms))

    def implicit(self) -> None:
        """A copy, by equations that say only that some operator gives the same for both."""
        p, a = self.problem, self.problem.random.choice(self.variables)
        n, y = a.size, self.variable(a.size, a.value)
        by_row = [
            f"3*#[i] + #[mod(i, {n}) + 1] - #[max(i - 1, 1)]",
            f"3*#[i] + #[i]^3 + sin(#[{n + 1} - i])",
            f"2*#[i] + sum(#)/{n}",
            f"3*#[i] - (if i < {n} then #[i + 1] else 0) - (if i > 1 then #[i - 1] else 0)",
        ]
        whole = [f"(identity({n}) + fill(0.1, {n}, {n}))*#", "2*# + sin(#[end:-1:1])"]
        form = p.random.choice(by_row + whole)
        equation = Equal(form.replace("#", y), form.replace("#", a.text))
        p.add(equation if form in whole else loop(f"i in 1:{n}", equation))

    def differentiated(self) -> None:
        a = self.problem.random.choice(self.variables)

        def value(t: float) -> Vector:
            return [(x - y) / 2e-5 for x, y in zip(a.value(t + 1e-5), a.value(t - 1e-5))]

        self.problem.equal(self.variable(a.size, value), f"{self.problem.span}*der({a.text})")


def expressions(p: Problem) -> None:
    arrays = Expressions(p)
    arrays.smooth = p.chance(0.6)
    arrays.decays()
    steps = [arrays.decays, arrays.defined, arrays.defined, arrays.running_mean, arrays.implicit]
    for step in p.random.choices(steps, k=p.random.randint(1, 4)):
        step()
    if arrays.smooth:
        arrays.differentiated()

    def values(time: float) -> Values:
        return {f"{a.text}[{k}]": x for a in arrays.variables for k, x in enumerate(a.value(time), 1)}

    p.solution(dict.fromkeys(values(0), 1)).piece(0, values)


def plate(p: Problem) -> None:
    """Heat in a plate whose edge is held at one temperature, starting as one of its modes."""
    rows, columns = p.random.choice([1, 1, 2, 4, 11]), p.random.choice([1, 3, 9, 20, 40])
    unit, edge, rate = p.unit(), p.signed(0, 1), p.between(0.5, 3)
    a, b = (math.pi * p.random.randint(1, min(n, 2)) / (n + 1) for n in (rows, columns))
    conduction = rate / (4 - 2 * math.cos(a) - 2 * math.cos(b))
    p.stiff |= conduction > 20
    n, m = p.parameter(str(rows + 2), "Integer"), p.parameter(str(columns + 2), "Integer")
    T, held = p.real("T", unit, sizes=f"[{n}, {m}]"), p.given(edge * unit)
    inside, k = f"i in 2:{n} - 1, j in 2:{m} - 1", p.given(conduction / p.span)
    p.add(
        Equal(f"{T}[{{1, {n}}}, :]", f"fill({held}, 2, {m})"),
        Equal(f"{T}[2:end - 1, 1]", f"fill({held}, {n} - 2)"),
        loop(f"i in 2:{n} - 1", Equal(f"{T}[i, end]", held)),
    )

    def balance(up: str, row: str, down: str, left: str, column: str, right: str) -> Equal:
        here = f"{T}[{row}, {column}]"
        around = f"{T}[{up}, {column}] + {T}[{down}, {column}] + {T}[{row}, {left}] + {T}[{row}, {right}]"
        return Equal(f"der({here})", f"{k}*({around} - 4*{here})")

    slices, i, j = ("1:end - 2", "2:end - 1", "3:end"), ("i - 1", "i", "i + 1"), ("j - 1", "j", "j + 1")
    forms: list[Clause] = [
        loop(inside, balance(*i, *j)),
        loop(f"i in 2:{n} - 1", balance(*i, *slices)),
        balance(*slices, *slices),
    ]
    p.add(p.random.choice(forms))
    mode = f"{held} + {number(unit)}*sin({a}*(i - 1))*sin({b}*(j - 1))"
    p.model.initial_equations.append(loop(inside, Equal(f"{T}[i, j]", mode)))
    shape = {
        f"{T}[{row + 1},{column + 1}]": math.sin(a * row) * math.sin(b * column)
        for row in range(rows + 2)
        for column in range(columns + 2)
    }
    p.solution(dict.fromkeys(shape, unit)).piece(
        0, lambda t: {name: unit * (edge + x * math.exp(-rate * t)) for name, x in shape.items()}
    )
