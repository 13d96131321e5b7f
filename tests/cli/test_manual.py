"""The man page, and completion as bash and zsh do it on a terminal, against `--help`."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from harness import MINIMO, CliTest
from terminal import Terminal

MANUALS = Path(MINIMO).parent / "src/cli/manual"


class ManualTest(CliTest):
    def require(self, program):
        if not shutil.which(program):
            self.skipTest(program)

    def commands(self):
        found = re.findall(r"^  ([a-z]+) +[A-Z]", self.minimo("--help")[0], re.MULTILINE)
        self.assertIn("simulate", found)
        return found


class ManPage(ManualTest):
    def test_it_has_no_warning_and_every_line_of_each_help(self):
        self.require("man")
        shown = subprocess.run(
            ["man", "--warnings=w", "--local-file", MANUALS / "minimo.1"],
            env={**os.environ, "LC_ALL": "C.UTF-8", "MANWIDTH": "80"},
            capture_output=True, encoding="utf-8", check=True)
        self.assertEqual(shown.stderr, "")
        self.assertIn(self.minimo("--version")[0].strip(), shown.stdout)
        sections = re.split(r"^   (?=minimo )", shown.stdout, flags=re.MULTILINE)[1:]
        for command, section in zip(self.commands(), sections, strict=True):
            text = self.minimo(command, "--help")[0]
            text = re.sub(r"Usage: |\[options]|Options .*|Examples:|  --(help|version) .*", "", text)
            for line in text.splitlines():
                self.assertIn("".join(line.split()), "".join(section.split()))


class Completion:
    """In each shell, `minimo` is a function that prints its arguments."""

    STAND_IN = """minimo() { printf '<%s>' "$@"; echo END; }; PS1='ready> '\n"""

    def open(self):
        self.require(self.SHELL)
        self.write(self.STARTUP, self.STAND_IN + self.SETUP)
        for name in ("ramp.txt", "my tank.mo", "libs/inner.mo", "list.txt", "data.csv", "door.puml"):
            self.write(name, "")
        home = str(self.folder)
        self.terminal = Terminal(
            self, *self.OPTIONS, program=self.SHELL, rows=200, HOME=home, ZDOTDIR=home)
        self.terminal.expect("ready> ")

    def enter(self, keys):
        """Returns all that was shown up to the next prompt."""
        terminal, seen = self.terminal, len(self.terminal.shown)
        terminal.type(keys + "\r")
        terminal.read_until(lambda: re.search(rb"END.*ready> ", terminal.shown[seen:], re.DOTALL))
        return terminal.shown[seen:].decode()

    def test_tab_completes_each_kind_of_word(self):
        self.open()
        for keys, expected in {
            "sim\t": "<simulate>",
            "help lin\t": "<help><linearize>",
            "--v\t": "<--version>",
            "simulate r\t": "<simulate><ramp.mo>",
            "simulate my\t": "<simulate><my tank.mo>",
            "simulate my\\ t\t": "<simulate><my tank.mo>",
            "simulate li\ti\t": "<simulate><libs/inner.mo>",
            "simulate --stats r\t": "<simulate><--stats><ramp.mo>",
            "simulate --no-ev\t": "<simulate><--no-event-rows>",
            "simulate --stag\t": "<simulate><--stag>",
            "simulate --solver r\t": "<simulate><--solver><rk4>",
            "simulate --solver=r\t": "<simulate><--solver=rk4>",
            "diagram --view=\tst\t": "<diagram><--view=statechart>",
            "simulate --tstop r\t": "<simulate><--tstop><r>",
            "simulate --set k=r\t": "<simulate><--set><k=r>",
            "simulate --input da\t": "<simulate><--input><data.csv>",
            "simulate --input=da\t": "<simulate><--input=data.csv>",
            "simulate -L li\tx": "<simulate><-L><libs/x>",
            "plot d\t": "<plot><data.csv>",
            "import d\t": "<import><door.puml>",
            "repl lis\t": "<repl><list.txt>",
        }.items():
            self.assertIn(expected + "END", self.enter("minimo " + keys), keys)

    def test_each_command_offers_the_options_of_its_help(self):
        self.open()
        for command in self.commands():
            expected = re.findall(r"^  (--[a-z-]+)", self.minimo(command, "--help")[0], re.MULTILINE)
            shown = self.enter(f"minimo {command} --\t")
            offered = re.findall(r"--[a-z][a-z-]*", re.sub(r" -- .*", "", shown))
            self.assertEqual(set(offered), set(expected), command)


class Bash(Completion, ManualTest):
    SHELL = "bash"
    OPTIONS = ("--rcfile", ".bashrc")
    STARTUP = ".bashrc"
    SETUP = f"source '{MANUALS}/minimo'; bind 'set show-all-if-ambiguous on'\n"


class Zsh(Completion, ManualTest):
    SHELL = "zsh"
    OPTIONS = ("--no-globalrcs",)
    STARTUP = ".zshrc"
    SETUP = f"fpath=('{MANUALS}' $fpath); autoload compinit; compinit -uD; bindkey -e\n"
