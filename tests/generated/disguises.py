"""Other ways to write the same model."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from .model import NAME, Block, Clause, Declaration, Equal, Model, lines, names_in

Item = TypeVar("Item")
OPERAND = re.compile(rf"der\([\w.]+\)|{NAME.pattern}[\w.]*|\btime\b")
PLAIN_TYPES = ("Real", "Integer", "Boolean")


@dataclass(frozen=True)
class Source:
    text: str
    column: Callable[[str], str] = str  # what a variable of the problem is called in it


def mixed(items: list[Item], random: Random) -> list[Item]:
    return random.sample(items, len(items))


def rearranged(clause: Clause, random: Random) -> Clause:
    if isinstance(clause, Block):
        return Block({head: all_rearranged(body, random) for head, body in clause.branches.items()})
    if isinstance(clause, str):
        return clause
    left, right = mixed([clause.left, clause.right], random)
    if clause.smooth and random.random() < 0.3:
        factor = random.choice(["", "", "-", "1e-6*", "1e6*"])
        left, right = "0", f"{factor}(({left}) - ({right}))"
    return Equal(left, right, clause.smooth)


def all_rearranged(clauses: list[Clause], random: Random) -> list[Clause]:
    return [rearranged(clause, random) for clause in mixed(clauses, random)]


def shuffled(model: Model, random: Random) -> Model:
    return Model(
        model.classes,
        mixed(model.declarations, random),
        all_rearranged(model.equations, random),
        all_rearranged(model.initial_equations, random),
        mixed(model.algorithms, random),
    )


def with_functions(model: Model, random: Random) -> Model:
    """Sides of smooth equations become calls."""
    functions: list[str] = []

    def call(side: str) -> str:
        arguments = list(dict.fromkeys(OPERAND.findall(side)))
        if not arguments or random.random() < 0.4:
            return side
        name = f"side{len(functions)}"
        inputs = lines([f"input Real u{index}" for index in range(len(arguments))])
        value = OPERAND.sub(lambda found: f"u{arguments.index(found[0])}", side)
        body = random.choice(
            [
                f"  y := {value};\n",
                f"  y := {value};\n  annotation(Inline = true);\n",
                f"  y := 0;\n  for half in 1:2 loop\n    y := y + ({value})/2;\n  end for;\n",
            ]
        )
        functions.append(f"function {name}\n{inputs}  output Real y;\nalgorithm\n{body}end {name};\n")
        return f"{name}({', '.join(arguments)})"

    equations = [
        Equal(call(each.left), call(each.right)) if isinstance(each, Equal) and each.smooth else each
        for each in model.equations
    ]
    return replace(model, classes=model.classes + functions, equations=equations)


def flat(model: Model, _: Random) -> Source:
    return Source("".join(model.classes) + model.definition("Generated"))


def stripped(model: Model, random: Random) -> tuple[Model, str]:
    """The model with wrong values and without attributes, and the modifier that puts it right."""
    declarations, modifiers = [], []
    for declared in model.declarations:
        if names_in(declared.value + declared.modified()) or random.random() < 0.3:
            pass
        elif declared.value and not declared.sizes:
            modifiers.append(f"{declared.name} = {declared.value}")
            declared = replace(declared, value="false" if declared.type == "Boolean" else "7")
        elif declared.modifiers:
            modifiers.append(declared.name + declared.modified())
            declared = replace(declared, modifiers=())
        declarations.append(declared)
    return replace(model, declarations=declarations), f"({', '.join(modifiers)})"


def inherited(model: Model, random: Random) -> Source:
    base, modifier = stripped(model, random)
    cut = random.randint(0, len(model.equations))
    derived = Model(equations=model.equations[cut:])
    return Source(
        "".join(model.classes)
        + f"partial {replace(base, equations=model.equations[:cut]).definition('Base')}"
        + f"partial model Modified = Base{modifier};\n"
        + derived.definition("Generated", "extends Modified")
    )


def nested(model: Model, random: Random) -> Source:
    """As one of an array of twins, whose class is redeclared."""
    inner, modifier = stripped(model, random)
    twins = random.randint(1, 3)
    chosen = random.randint(1, twins)
    return Source(
        "".join(model.classes)
        + inner.definition("Inner")
        + "model Empty\nend Empty;\n"
        + Model().definition("Box", "replaceable model Content = Empty", f"Content twin[{twins}]")
        + Model().definition("Generated", f"Box box(redeclare model Content = Inner{modifier})"),
        lambda name: f"box.twin[{chosen}].{name}",
    )


def connected(model: Model, random: Random) -> Source:
    """Some equations move to a component, which has a connector for each variable in them."""
    declared = {each.name: each for each in model.declarations}

    def can_move(clause: Clause) -> bool:
        types = {declared[name].type for name in names_in(str(clause)) if name in declared}
        return isinstance(clause, Equal) and types <= set(PLAIN_TYPES) and "pre(" not in str(clause)

    moved = [each for each in model.equations if can_move(each) and random.random() < 0.6]
    part = Model(equations=moved)
    whole = replace(model, equations=[each for each in model.equations if each not in moved])
    used = [name for name in names_in(lines(moved)) if name in declared]
    used = names_in(" ".join(used + [declared[name].sizes for name in used]))
    shared = [name for name in used if not declared[name].value]
    given = [name for name in used if declared[name].value]
    part.declarations = [
        *(Declaration(f"{declared[n].type}Port", n, declared[n].sizes) for n in shared),
        *(Declaration(f"outer parameter {declared[n].type}", n, declared[n].sizes) for n in given),
    ]
    whole.equations += [f"connect({name}, part.{name})" for name in shared]
    whole.declarations = [
        replace(each, type=f"{each.type}Port") if each.name in shared else each
        for each in model.declarations
        if each.name not in given
    ]
    return Source(
        "".join(model.classes)
        + "".join(f"connector {type_}Port = {type_};\n" for type_ in PLAIN_TYPES)
        + part.definition("Part")
        + whole.definition("Generated", "Part part", *(f"inner {declared[n]}" for n in given))
    )


def renamed(source: Source, random: Random) -> Source:
    """To names that are quoted, differ only in case, or are words of minimo's own."""
    awkward = ["'a b'", "'x.y'", "'der(x)'", "'v[1]'", "'1,2'", "'end'", "_", "e", "E", "Time", "pi"]
    awkward += ["der_x", "state", "entry", "start", "value", "inf", "nan", "lambda", "n" * 300]
    old = mixed(names_in(source.text), random)
    new = dict(zip(old, mixed(awkward, random) + [f"z{index}z" for index in range(len(old))]))

    def rename(text: str) -> str:
        return NAME.sub(lambda found: new[found[0]], text)

    return Source(rename(source.text), lambda name: rename(source.column(name)))


def disguised(model: Model, random: Random) -> dict[str, Source]:
    return {
        "shuffled": renamed(flat(shuffled(model, random), random), random),
        "functions": inherited(with_functions(shuffled(model, random), random), random),
        "wrapped": random.choice([nested, connected])(shuffled(model, random), random),
    }
