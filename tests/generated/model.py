"""A model's text, in pieces that can be rearranged."""

import re
from dataclasses import dataclass, field
from textwrap import indent

# Declared names end in a number, and no others do, so the text needs no parsing to find them.
NAME = re.compile(r"\b[A-Za-z]+_\d+\b")


def names_in(text: str) -> list[str]:
    return list(dict.fromkeys(NAME.findall(text)))


def number(value: float) -> str:
    return f"({value!r})" if value < 0 else repr(value)


def lines(items: "list[Clause] | list[Declaration] | list[str]") -> str:
    return "".join(indent(f"{item};\n", "  ") for item in items)


@dataclass(frozen=True)
class Declaration:
    type: str
    name: str
    sizes: str = ""
    modifiers: tuple[str, ...] = ()
    value: str = ""  # which makes it a parameter

    def modified(self) -> str:
        return f"({', '.join(self.modifiers)})" if self.modifiers else ""

    def __str__(self) -> str:
        text = f"{self.type} {self.name}{self.sizes}{self.modified()}"
        return f"parameter {text} = {self.value}" if self.value else text


@dataclass(frozen=True)
class Equal:
    """An equation whose sides may change places."""

    left: str
    right: str
    smooth: bool = False  # between scalar Reals, without events, and so fit for a function

    def __str__(self) -> str:
        left = f"({self.left})" if self.left.startswith("if ") else self.left
        return f"{left} = {self.right}"


@dataclass(frozen=True)
class Block:
    """A for-, if- or when-equation: each branch is a heading and the clauses below it."""

    branches: "dict[str, list[Clause]]"

    def __str__(self) -> str:
        text = "".join(f"{heading}\n{lines(body)}" for heading, body in self.branches.items())
        return f"{text}end {text.split()[0]}"


Clause = Equal | Block | str


def when(condition: str, *body: Clause) -> Block:
    return Block({f"when {condition} then": list(body)})


def loop(iterators: str, *body: Clause) -> Block:
    return Block({f"for {iterators} loop": list(body)})


@dataclass
class Model:
    classes: list[str] = field(default_factory=list)  # those that it uses
    declarations: list[Declaration] = field(default_factory=list)
    equations: list[Clause] = field(default_factory=list)
    initial_equations: list[Clause] = field(default_factory=list)
    algorithms: list[Clause] = field(default_factory=list)  # a section each

    def definition(self, name: str, *elements: str) -> str:
        text = f"model {name}\n{lines(list(elements))}{lines(self.declarations)}"
        if self.initial_equations:
            text += f"initial equation\n{lines(self.initial_equations)}"
        if self.equations:
            text += f"equation\n{lines(self.equations)}"
        for statement in self.algorithms:
            text += f"algorithm\n{lines([statement])}"
        return f"{text}end {name};\n"
