"""Masses on springs and dampers, some of them coupled rigidly by gears and levers, or moved by
force: index 3. The solution is that of the free masses alone, which carry the others along."""

from ..algebra import Matrix, Vector, apply, combined, identity, product, solve, transposed
from ..model import Equal, number
from ..problem import Problem
from .linear import Sources


class Drivetrain:
    def __init__(self, p: Problem) -> None:
        self.problem = p
        self.free = p.random.randint(1, 3)
        self.count = self.free + p.random.randint(0, 4)
        self.sources = Sources(p)
        self.metre, self.newton = p.unit(), p.unit()
        self.speed = self.metre / p.span
        self.s = [p.real("s", self.metre) for _ in range(self.count)]
        self.v = [p.real("v", self.speed) for _ in range(self.count)]
        self.masses = [p.between(0.05, 0.3) for _ in range(self.count)]
        self.forces = [""] * self.count
        self.push = self.sources.signal(self.newton, ["sine", "step", "ramp"])
        self.pushed = p.random.randrange(self.count)
        self.forces[self.pushed] = self.push.text
        # Each position as weights of the free ones, and of the sources' four states.
        self.places = identity(self.free + 4)[: self.free]
        self.springs: list[tuple[int, int | None, float, float]] = []

    def couple(self, mass: int) -> None:
        p = self.problem
        reaction = p.real("f", self.newton)
        self.forces[mass] += f" + {reaction}"
        if p.chance(0.2):
            motion = self.sources.signal(self.metre, ["sine"])
            p.smooth(self.s[mass], motion.text)
            self.places.append([0.0] * self.free + motion.after)
            return
        place, terms = [0.0] * (self.free + 4), []
        for other in p.random.sample(range(mass), min(mass, p.random.choice([1, 1, 2]))):
            ratio = p.random.choice([1.0, -1.0, p.signed(0.3, 1.5)])
            written = p.given(ratio)
            terms.append(f"{written}*{self.s[other]}")
            self.forces[other] += f" - {written}*{reaction}"
            place = combined(place, ratio, self.places[other])
        p.smooth(self.s[mass], " + ".join(terms))
        self.places.append(place)

    def spring(self, a: int) -> None:
        p = self.problem
        b = p.random.choice([None, *(other for other in range(self.count) if other != a)])
        stiffness, damping = p.between(1, 6), p.between(0.05, 0.6)
        stretch, force = p.real("stretch", self.metre), p.real("f", self.newton)
        p.smooth(stretch, self.s[a] if b is None else f"{self.s[a]} - {self.s[b]}")
        c, d = stiffness * self.newton / self.metre, damping * self.newton / self.speed
        p.smooth(force, f"{p.given(c)}*{stretch} + {p.given(d)}*der({stretch})")
        self.forces[a] += f" - {force}"
        if b is not None:
            self.forces[b] += f" + {force}"
        self.springs.append((a, b, stiffness, damping))

    def write_motion(self, start: Vector) -> None:
        p = self.problem
        for s, v, mass, force in zip(self.s, self.v, self.masses, self.forces):
            p.smooth(f"der({s})", v)
            p.equal(f"{p.given(mass * self.newton * p.span / self.speed)}*der({v})", force.strip())
        for k in range(self.free):
            p.model.initial_equations += [
                Equal(self.s[k], number(start[k] * self.metre)),
                Equal(self.v[k], number(start[self.free + k] * self.speed)),
            ]

    def system(self, time: float) -> tuple[Matrix, dict[str, Vector]]:
        """By d'Alembert: the reactions do no work in any motion of the free masses."""
        n, rate = self.free, self.sources.rate
        none = [0.0] * n
        s = [place[:n] + none + place[n:] for place in self.places]
        v = [none + place[:n] + rate(place[n:]) for place in self.places]
        forces = [
            none + none + [-mass * weight for weight in rate(rate(place[n:]))]
            for mass, place in zip(self.masses, self.places)
        ]
        forces[self.pushed] = combined(forces[self.pushed], 1, none + none + self.push.weights(time))
        for a, b, stiffness, damping in self.springs:
            ends = [(a, 1)] if b is None else [(a, 1), (b, -1)]
            for on, sign in ends:
                for end, side in ends:
                    pull = apply(transposed([s[end], v[end]]), [stiffness, damping])
                    forces[on] = combined(forces[on], -sign * side, pull)
        motions = transposed([place[:n] for place in self.places])
        momenta = [[mass * x for x in place[:n]] for mass, place in zip(self.masses, self.places)]
        accelerations = solve(product(motions, momenta), product(motions, forces))
        return v[:n] + accelerations, dict(zip(self.s + self.v, s + v))


def drivetrain(p: Problem) -> None:
    train = Drivetrain(p)
    for mass in range(train.free, train.count):
        train.couple(mass)
    for mass in range(train.count):
        train.spring(mass)
    start = [p.signed(0, 1) for _ in range(2 * train.free)]
    train.write_motion(start)
    units = {s: train.metre for s in train.s} | {v: train.speed for v in train.v}
    train.sources.solve(train.system, start, units)
