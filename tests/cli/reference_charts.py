"""Random statecharts, and a plain interpreter of the rules in docs/statecharts.md.

The interpreter shares nothing with minimo's: it keeps a set of active states, and looks at every
transition of the model each time. A model has three kinds of variables. `trace` digests the actions
in their order, `n` is a small counter for the guards, and the events are ticks of samplers or flags
that actions toggle.
"""

from collections import deque
from dataclasses import dataclass, field

MODULUS = 1_000_003
COUNTER = 4
PERIODS = {"every1": 1, "every2": 2, "every3": 3}
FLAGS = ["flagA", "flagB"]
ENDLESS = 3000  # transitions at one instant: far more than a chart of this size needs to settle


@dataclass
class Action:
    mark: int
    counts: bool
    toggles: str | None

    def source(self):
        text = f"trace := mod(31*trace + {self.mark}, {MODULUS});"
        text += f" n := mod(n + 1, {COUNTER});" * self.counts
        return text + (f" {self.toggles} := not {self.toggles};" if self.toggles else "")


@dataclass(eq=False)
class State:
    name: str
    parent: "State | None"
    entry: Action | None = None
    exit: Action | None = None
    initial: bool = False
    final: bool = False
    concurrent: bool = False
    history: bool = False
    substates: list = field(default_factory=list)

    def around(self):
        """The states that hold it, the nearest first."""
        return [self.parent, *self.parent.around()] if self.parent else []

    def within(self):
        """Itself and all below it, each before its substates."""
        return [self] + [state for sub in self.substates for state in sub.within()]

    def path(self, skip=0):
        return ".".join([state.name for state in [self, *self.around()][::-1]][skip:])


@dataclass(eq=False)
class Transition:
    source: State
    target: State
    event: str | None
    guard: tuple | None  # ("n", value), ("dwell", seconds) or ("active", state)
    action: Action | None

    def scope(self):
        return next(state for state in self.source.around() if state in self.target.around())

    def text(self):
        return f"{self.source.path(1)} -> {self.target.path(1)}"


@dataclass
class Model:
    charts: list
    transitions: list
    events: list

    def states(self):
        return [state for chart in self.charts for state in chart.within()]


# Making


def random_action(random):
    if random.random() < 0.3:
        return None
    toggles = random.choice(FLAGS) if random.random() < 0.1 else None
    return Action(random.randrange(1, 1000), random.random() < 0.3, toggles)


def random_state(random, name, parent, depth):
    state = State(name, parent, random_action(random), random_action(random))
    is_region = parent and parent.concurrent
    if depth == 0 or (parent and not is_region and random.random() < 0.55):
        return state
    state.concurrent = depth > 1 and random.random() < 0.3
    count = random.randint(2, 3)
    state.substates = [random_state(random, f"s{i}", state, depth - 1) for i in range(count)]
    if not state.concurrent:
        state.history = random.random() < 0.5
        initial = random.choice(state.substates)
        initial.initial = True
        last = state.substates[-1]
        last.final = last is not initial and not last.substates and random.random() < 0.4
    return state


def random_guard(random, states):
    kinds = [("n", random.randrange(COUNTER)), ("dwell", random.randint(1, 3))]
    return random.choice([*kinds, ("active", random.choice(states))])


def random_transition(random, chart, model):
    source, target = (random.choice(chart.within()[1:]) for _ in range(2))
    event = random.choice(model.events) if random.random() < 0.75 else None
    guard = random_guard(random, model.states()) if random.random() < (0.3 if event else 0.7) else None
    return Transition(source, target, event, guard, random_action(random))


def is_allowed(transition):
    source, target, scope = transition.source, transition.target, transition.scope()
    crosses = scope.concurrent and not any(
        source in region.within() and target in region.within() for region in scope.substates
    )
    return not crosses and not (source.final and not source.parent.parent)


def random_model(random):
    events = [*PERIODS, *FLAGS]
    random.shuffle(events)
    charts = [random_state(random, f"C{i}", None, 3) for i in range(random.randint(1, 2))]
    model = Model(charts, [], events)
    for chart in charts:
        made = [random_transition(random, chart, model) for _ in range(2 * len(chart.within()))]
        model.transitions += filter(is_allowed, made)
    return model


# Writing


def guard_source(guard):
    kind, operand = guard
    if kind == "active":
        return f"{operand.path()}.active"
    return f"n == {operand}" if kind == "n" else f"timeInState() >= {operand}"


def transition_source(transition):
    event = f" event {transition.event}" if transition.event else ""
    guard = f" guard {guard_source(transition.guard)}" if transition.guard else ""
    action = f" action {transition.action.source()}" if transition.action else ""
    return f"transition {transition.text()}{event}{guard}{action} end transition;"


def state_lines(state, transitions):
    name = f"{state.name}Class" if state.parent else state.name
    given = {"isInitial": state.initial, "isFinal": state.final}
    given |= {"isConcurrent": state.concurrent, "hasHistory": state.history}
    modifiers = ", ".join(f"{flag} = {str(value).lower()}" for flag, value in given.items())
    yield f"state {name} extends State({modifiers});"
    for word, action in ("entry", state.entry), ("exit", state.exit):
        if action:
            yield f"{word} action {action.source()} end {word};"
    for substate in state.substates:
        yield from state_lines(substate, [])
        yield f"{substate.name}Class {substate.name};"
    yield from map(transition_source, transitions)
    yield f"end {name};"


def model_source(model):
    lines = ["model Random", "Integer trace(start = 0), n(start = 0);"]
    for event in model.events:
        binding = f" = sample(0, {PERIODS[event]})" if event in PERIODS else ""
        lines.append(f"event Boolean {event}{binding};")
    resets = "".join(f" {flag} := false;" for flag in FLAGS)
    lines += ["statechart", "state Reset extends State;"]
    lines += [f"entry action trace := 0; n := 0;{resets} end entry;", "end Reset;"]
    for chart in model.charts:
        own = [each for each in model.transitions if chart in each.source.around()]
        lines += state_lines(chart, own)
    return "\n".join([*lines, "end Random;", ""])


# Running


class Endless(Exception):
    pass


class Interpreter:
    def __init__(self, model):
        self.model = model
        self.time = 0
        self.values = {"trace": 0, "n": 0} | dict.fromkeys(model.events, False)
        self.seen = dict.fromkeys(model.events, False)
        self.entered = {}  # the active states, and since when
        self.last = {}
        self.left = set()
        self.queue = deque()
        self.log = []
        self.taken = 0

    def act(self, action):
        if action:
            self.values["trace"] = (31 * self.values["trace"] + action.mark) % MODULUS
            self.values["n"] = (self.values["n"] + action.counts) % COUNTER
            if action.toggles:
                self.values[action.toggles] ^= True

    def enter(self, state, target=None):
        self.entered[state] = self.time
        self.act(state.entry)
        if state.concurrent:
            following = state.substates
        else:
            last = self.last.get(state)
            following = (
                [sub for sub in state.substates if target in sub.within()]
                or ([last] if state.history and last and not last.final else [])
                or [sub for sub in state.substates if sub.initial]
            )
        for substate in following:
            self.enter(substate, target)

    def leave(self, top):
        for state in reversed(top.within()):
            if state in self.entered:
                self.act(state.exit)
                del self.entered[state]
                self.last[state.parent] = state
                self.left.add(state)

    def take(self, transition):
        self.taken += 1
        if self.taken > ENDLESS:
            raise Endless
        self.log.append((self.time, transition.source.around()[-1].name, transition.text()))
        below = transition.scope().substates
        self.leave(next(state for state in below if transition.source in state.within()))
        self.act(transition.action)
        self.enter(next(state for state in below if transition.target in state.within()), transition.target)

    def is_complete(self, state):
        if state.concurrent or not state.substates:
            return all(map(self.is_complete, state.substates))
        return any(sub.final and sub in self.entered for sub in state.substates)

    def is_enabled(self, transition, event):
        if transition.event != event or transition.source not in self.entered:
            return False
        match transition.guard:
            case ("n", value):
                return self.values["n"] == value
            case ("dwell", seconds):
                return self.time - self.entered[transition.source] >= seconds
            case ("active", state):
                return state in self.entered
        return event or self.is_complete(transition.source)

    def picks(self, event):
        enabled = [each for each in self.model.transitions if self.is_enabled(each, event)]
        beaten = {state for each in enabled for state in each.source.around()}
        first = {each.source: each for each in reversed(enabled)}
        return [first[state] for state in self.model.states() if state in first and state not in beaten]

    def read_events(self):
        self.queue += [each for each in self.model.events if self.values[each] and not self.seen[each]]
        self.seen = {event: self.values[event] for event in self.model.events}

    def settle(self, is_reading):
        while picks := self.picks(None):
            self.take(picks[0])
            if is_reading:
                self.read_events()

    def instant(self, time):
        self.time, self.taken = time, 0
        if time == 0:
            for chart in self.model.charts:
                self.enter(chart)
            self.settle(is_reading=False)
        self.values |= {event: time % period == 0 for event, period in PERIODS.items()}
        self.read_events()
        self.values |= dict.fromkeys(PERIODS, False)
        self.read_events()
        self.settle(is_reading=True)
        while self.queue:
            self.left.clear()
            for pick in self.picks(self.queue.popleft()):
                if pick.source not in self.left:
                    self.take(pick)
            self.read_events()
            self.settle(is_reading=True)

    def row(self):
        active = {f"{state.path()}.active": state in self.entered for state in self.model.states()}
        return self.values | active
