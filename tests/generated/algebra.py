"""Linear equations and linear flows, computed here so that the solutions owe nothing to minimo."""

import math
from operator import mul

Vector = list[float]
Matrix = list[Vector]


def dot(a: Vector, b: Vector) -> float:
    return float(sum(map(mul, a, b)))


def apply(matrix: Matrix, vector: Vector) -> Vector:
    return [dot(row, vector) for row in matrix]


def transposed(matrix: Matrix) -> Matrix:
    return [list(column) for column in zip(*matrix)]


def product(a: Matrix, b: Matrix) -> Matrix:
    columns = transposed(b)
    return [apply(columns, row) for row in a]


def combined(a: Vector, factor: float, b: Vector) -> Vector:
    return [x + factor * y for x, y in zip(a, b)]


def identity(size: int) -> Matrix:
    return [[float(i == j) for j in range(size)] for i in range(size)]


def solve(a: Matrix, b: Matrix) -> Matrix:
    """The X of A X = B, by Gauss-Jordan elimination."""
    size = len(a)
    rows = [left + right for left, right in zip(a, b)]
    for k in range(size):
        best = max(range(k, size), key=lambda i: abs(rows[i][k]))
        pivot = [value / rows[best][k] for value in rows[best]]
        rows[best] = rows[k]
        rows = [combined(row, -row[k], pivot) if row[k] else row for row in rows]
        rows[k] = pivot
    return [row[size:] for row in rows]


class Flow:
    """Solves x' = A x for times up to 1. It holds exp(A/2^k) for each k down to where Taylor's
    series converges at once, and applies those that the binary digits of a time name."""

    def __init__(self, rates: Matrix) -> None:
        self.rates = rates
        norm = max(sum(map(math.fabs, row)) for row in rates)
        step = 0.5 ** int(4 * norm).bit_length()
        power = transposed([self.series(unit, step) for unit in identity(len(rates))])
        self.powers = [(step, power)]
        while step < 0.5:
            step, power = 2 * step, product(power, power)
            self.powers.insert(0, (step, power))

    def series(self, state: Vector, time: float) -> Vector:
        result = state
        for order in range(12, 0, -1):
            result = combined(state, time / order, apply(self.rates, result))
        return result

    def after(self, time: float, state: Vector) -> Vector:
        for step, power in self.powers:
            if time >= step:
                time, state = time - step, apply(power, state)
        return self.series(state, time)
