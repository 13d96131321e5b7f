"""`minimo lsp`: the protocol, and the diagnostics with their quick fixes."""

import os
import signal
import threading
import time
import unittest
from pathlib import Path

from harness import MINIMO, RAMP, ROOT, CliTest
from language_client import Client, Document, framed, index_of, position, text_in
from runner.job import TIMEOUT_SECONDS

ERROR, WARNING = 1, 2

PARTS = """package Parts
  type Voltage = Real(unit = "V");
  connector Pin
    Voltage v "Potential";
    flow Real i(unit = "A");
  end Pin;
  partial model OnePort
    Pin p, n;
    Voltage v = p.v - n.v;
  equation
    p.i + n.i = 0;
  end OnePort;
  model Resistor "Ohm's law"
    extends OnePort;
    parameter Real R(unit = "Ohm") = 100 "Resistance";
  equation
    v = R*p.i;
  end Resistor;
end Parts;
"""


class ServerTest(CliTest):
    def setUp(self):
        super().setUp()
        self.client = self.serve()

    def serve(self, *arguments, initialize=True, **how):
        client = Client([MINIMO, "lsp", *arguments], cwd=self.folder, **how)
        self.addCleanup(client.close)
        watchdog = threading.Timer(2 * TIMEOUT_SECONDS, client.process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        if initialize:
            client.initialize()
        return client

    def open(self, text, name="m.mo"):
        return Document(self.client, self.folder / name, text)

    def marked(self, document, severity=ERROR):
        """The text that each diagnostic marks."""
        found = [item for item in document.diagnostics() if item["severity"] == severity]
        return [text_in(document.text, item["range"]) for item in found]

    def messages(self, document):
        return "\n".join(item["message"] for item in document.diagnostics())

    def workers(self):
        pid = self.client.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children")
        if not children.exists():
            self.skipTest("the kernel does not list children")
        return [int(word) for word in children.read_text().split()]


class Protocol(ServerTest):
    def test_the_life_cycle(self):
        client = self.serve(initialize=False)
        self.assertEqual(client.ask("shutdown")["error"]["code"], -32002)
        self.assertTrue(client.initialize()["capabilities"]["hoverProvider"])
        self.assertEqual(client.ask("initialize", {})["error"]["code"], -32600)
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(client.ask("textDocument/hover")["error"]["code"], -32600)
        client.notify("exit")
        self.assertEqual(client.process.wait(TIMEOUT_SECONDS), 0)
        self.assertEqual(client.process.stdout.read(), b"")

    def test_an_editor_that_leaves_without_shutdown(self):
        self.open(RAMP)
        self.client.process.stdin.close()
        self.assertEqual(self.client.process.wait(TIMEOUT_SECONDS), 1)

    def test_wrong_requests_get_errors_and_wrong_notifications_nothing(self):
        item = {"uri": self.open(RAMP).uri}
        for method in "$/cancelRequest", "textDocument/didOpen", "textDocument/didChange":
            self.client.notify(method, [1])
        for code, method, params in (
            (-32601, "textDocument/rename", {}),
            (-32602, "textDocument/hover", None),
            (-32602, "textDocument/hover", {"textDocument": {"uri": "file:///closed.mo"}}),
            (-32602, "textDocument/hover", {"textDocument": item}),
            (-32602, "textDocument/hover", {"textDocument": item, "position": {"line": -1}}),
        ):
            self.assertEqual(self.client.ask(method, params)["error"]["code"], code)
        for code, body in (-32700, b'{"id":'), (-32600, b"[]"), (-32700, b"[" * 100_000):
            self.client.write(framed(body))
            self.assertEqual(self.client.response()["error"]["code"], code)

    def test_a_message_may_come_in_pieces_and_with_other_fields(self):
        message = framed({"jsonrpc": "2.0", "id": "a", "method": "shutdown"})
        for byte in b"Content-Type: application/vscode-jsonrpc\r\n" + message.lower():
            self.client.write(bytes([byte]))
        self.assertEqual(self.client.response(), {"jsonrpc": "2.0", "id": "a", "result": None})

    def test_what_is_not_the_protocol_ends_the_server(self):
        for text in "hello\r\n\r\n", "Content-Length: -1\r\n\r\n", "x" * 2000:
            self.write("input", text)
            with open(self.folder / "input") as source:
                self.assertIn("Content-Length", self.refusal("lsp", stdin=source))

    def test_a_message_that_is_too_large_is_refused_before_its_body_comes(self):
        size = 64_000_001
        self.client.write(b"Content-Length: %d\r\n\r\n" % size)
        self.assertEqual(self.client.response()["error"]["code"], -32600)
        self.client.write(b" " * size)
        self.assertEqual(self.open(RAMP).diagnostics(), [])
        self.assertIn("64 megabytes", self.client.complaints[0])

    def test_a_text_is_dropped_after_an_edit_that_cannot_be_applied(self):
        document = self.open(RAMP)
        backwards = {"start": position(RAMP, 9), "end": position(RAMP, 3)}
        document.change({"range": backwards, "text": ""})
        answer = self.client.ask("textDocument/documentSymbol", {"textDocument": {"uri": document.uri}})
        self.assertIn("error", answer)
        self.assertIn("opened again", self.client.complaints[0])


class Positions(ServerTest):
    TEXT = 'model M "Größe 𝜔"\n  Real x "€ 😀😀", y = z;\nequation\n  x = 1;\nend M;\n'

    def test_columns_count_utf16_units(self):
        (found,) = self.open(self.TEXT).diagnostics()
        self.assertEqual(found["range"]["start"], {"line": 1, "character": 23})

    def test_each_way_to_save_a_text(self):
        for ending in "\n", "\r\n", "\r":
            for start in "", "\ufeff":
                document = self.open(start + self.TEXT.replace("\n", ending))
                self.assertEqual(self.marked(document), ["z"])
                document.replace("z;", "x;")
                document.replace("😀😀", "😀")
                document.replace("1;", "w;")
                self.assertEqual(self.marked(document), ["w"])

    def test_a_position_beyond_a_line_or_the_text_is_its_end(self):
        document = self.open("model M\r\n  Real x = 1\r\nend M")
        ends = {"line": 1, "character": 99}, {"line": 99, "character": 0}
        document.change(*({"range": {"start": end, "end": end}, "text": ";"} for end in ends))
        self.assertEqual(document.diagnostics(), [])

    def test_a_file_with_a_mark_and_an_odd_name(self):
        part = self.write("größe 100%/a #b.mo", "\ufeffmodel Part Real x = 1; end Part;")
        document = self.open("model M Part p; end M;", "größe 100%/m.mo")
        self.write("größe 100%/m.mo", "")
        found = document.request("definition", document.text.index("Part"))
        self.assertEqual(found["uri"], part.as_uri())
        self.assertEqual(found["range"]["start"], {"line": 0, "character": 6})

    def test_a_text_that_has_no_file(self):
        document = Document(self.client, "untitled:Untitled-1", RAMP.replace("= slope", "= z"))
        self.assertEqual(self.marked(document), ["z"])
        found = document.request("definition", RAMP.index("x)"))
        self.assertEqual(found["uri"], "untitled:Untitled-1")


class Diagnostics(ServerTest):
    def test_what_no_parser_could_find(self):
        document = self.open(RAMP)
        for body, words in (
            ("Real x = true;", "must be Real"),
            ('Real x(unit = "m") = 1, t(unit = "s") = x;', "units disagree"),
            ("Real x, y; equation x = 1;", "too few equations"),
            ("Real x, y; equation x = 1; x = 2;", "singular"),
            ("Real x(foo = 1) = 1;", "no attribute 'foo'"),
        ):
            document.rewrite(f"model M {body} end M;")
            self.assertIn(words, self.messages(document))
        document.rewrite(RAMP)
        self.assertEqual(document.diagnostics(), [])

    def test_a_note_leads_to_its_place(self):
        document = self.open("model M\n  Real x = 1;\n  Integer x = 2;\nend M;")
        (note,) = document.diagnostics()[0]["relatedInformation"]
        self.assertEqual(note["location"]["uri"], document.uri)
        self.assertEqual(note["location"]["range"]["start"], {"line": 1, "character": 7})

    def test_every_class_is_checked_and_each_fault_is_shown_once(self):
        document = self.open(
            "model A Real x = one; end A;\nmodel B A a; end B;\n"
            "model C Real y = ; end C;\npackage P model D Real z = two; end D; end P;"
        )
        self.assertEqual(sorted(self.marked(document)), ["", "one", "two"])

    def test_the_edited_class_comes_first_and_the_others_keep_their_problems(self):
        document = self.open("model A Real x = 1; end A;\nmodel B Real y = two; end B;\n")
        document.diagnostics()
        document.replace("1;", "\n\none;")
        while "diagnostics" not in (first := self.client.receive()["params"]):
            pass
        marked = {text_in(document.text, item["range"]) for item in first["diagnostics"]}
        self.assertEqual(marked, {"one", "two"})
        document.rewrite("model A Real x = 1; end A;")
        self.assertEqual(document.diagnostics(), [])

    def test_closing_clears_them(self):
        document = self.open("model M Real x; end M;")
        self.assertTrue(document.diagnostics())
        document.close()
        self.client.request("shutdown")
        self.assertEqual(self.client.diagnostics[document.uri], [])

    def test_the_options(self):
        self.write("libraries/Parts.mo", PARTS)
        text = "model M Parts.Voltage v = 1; parameter Integer n = 4/2; end M;"
        self.assertEqual(self.marked(self.open(text)), ["Parts"])
        self.client = self.serve("-L", "libraries")
        self.assertEqual(self.marked(self.open(text)), [])
        self.client = self.serve("-L", "libraries", "--strict")
        self.assertIn("Integer", self.messages(self.open(text)))
        self.assertEqual(len(self.marked(self.open(text))), 1)
        self.client = self.serve("-L", "absent")
        self.assertIn("absent", self.messages(self.open(RAMP)))


class ClassesForOthersToUse(ServerTest):
    """Each class is right as it stands, and wrong after the replacement."""

    MEDIUM = "partial package Fluid constant Integer n; replaceable partial function f " \
        "input Real x; output Real y; end f; end Fluid;"
    CASES = {
        "a component": (
            "model C extends Parts.OnePort; parameter Real k; equation k*der(v) = p.i; end C;",
            "k*der(v) = p.i;", "", "too few equations",
        ),
        "a block": (
            "block B input Real u; output Real y; equation y = 2*u; end B;",
            "2*u", "u > 2", "Boolean",
        ),
        "a parameter that must not be zero": (
            "model C parameter Real k; Real x; equation k*x = 1; end C;",
            "k*x = 1;", "", "too few equations",
        ),
        "an input that must not be zero": (
            "block B record R Real t[2]; end R; input R u; output Real y; "
            "equation u.t[1]*y = 1; end B;",
            "u.t[1]*y", "u.t[1]", "singular",
        ),
        "a block that inverts another": (
            "block B input Real u1, u2; output Real y1, y2; equation u1 = u2; y1 = y2; "
            "annotation(defaultConnectionStructurallyInconsistent = true); end B;",
            "= true", "= false", "singular",
        ),
        "a size from parameters": (
            "function f input Real a, b; output Integer n = 2; algorithm "
            'assert(b > 0, "b"); assert(a > b, "a"); end f; '
            "model C parameter Real a, b; Real x[f(a, b)](each start = 0); "
            "equation der(x) = -x; end C;",
            "-x", "-y", "'y'",
        ),
        "a partial model": (
            "partial model P Real x, y; equation x = 1; end P;", "1;", '"a";', "String",
        ),
        "a function": (
            "function f input Real x[:]; output Real y; algorithm y := x[1]; end f;",
            "x[1]", "x", r"Real\[",
        ),
        "a function of a function": (
            "partial function G input Real x; output Real y; end G;"
            "function f input G g; output Real y; algorithm y := g(1); end f;",
            "g(1)", "h(1)", "'h' is not declared",
        ),
        "a record": ("record R parameter Real a; Real b = 1; end R;", "= 1", "= true", "Boolean"),
        "a package": ("package P constant Real a = 1, b = a; end P;", "= a", "= c", "'c'"),
        "a type": ('type T = Real(unit = "m");', "unit", "units", "units"),
        "an open size": (
            "model C parameter Integer n; Real x[n]; equation x[1] = 1; "
            "for i in 2:n loop x[i] = sum(x[j] for j in 1:i - 1); end for; end C;",
            "x[j]", "x[k]", "'k' is not declared",
        ),
        "an open class": (
            MEDIUM + "model C replaceable package Medium = Fluid; "
            "Real x[Medium.n] = fill(Medium.f(x = time), Medium.n); end C;",
            "Medium.f", "Medium.g", "no member 'g'",
        ),
        "an outer": (
            "model W parameter Real g = 9; end W; model C outer W w; Real a = w.g; end C;",
            "w.g", "w.h", "'h'",
        ),
        "an outer class": (
            "partial package P type T = Real; end P; "
            "model C outer package Q = P; Q.T x = 1; end C;",
            "Q.T", "Q.U", "'U'",
        ),
        "a clocked block": (
            "block B input Real u; output Real y; equation y = subSample(u); end B;",
            "(u)", "(v)", "'v'",
        ),
    }

    def test_they_are_blamed_only_for_their_own_faults(self):
        for name, (text, old, new, words) in self.CASES.items():
            with self.subTest(name):
                document = self.open(text + PARTS)
                self.assertEqual(self.messages(document), "")
                document.replace(old, new)
                self.assertRegex(self.messages(document), words)

    def test_a_whole_model_is_blamed_for_what_it_leaves_out(self):
        part = "model C parameter Real k; Real x = k; end C;"
        document = self.open(part + "model M C c; end M;")
        self.assertIn("'c.k' has no value", self.messages(document))

    def test_a_component_with_more_parts_than_the_limit(self):
        doubling = "".join(f"model L{i + 1} L{i} a, b; end L{i + 1};" for i in range(40))
        document = self.open(f"model C input Real u; L40 x; end C; model L0 end L0; {doubling}")
        while "diagnostics" not in (first := self.client.receive()["params"]):
            pass
        self.assertIn("limit", first["diagnostics"][0]["message"])
        document.close()

    def test_the_classes_that_come_with_minimo(self):
        for path in sorted([*ROOT.glob("stdlib/**/*.mo"), *ROOT.glob("examples/*.mo")]):
            document = Document(self.client, path, path.read_text())
            self.assertEqual(self.messages(document), "", path)
            document.close()


class Libraries(ServerTest):
    def setUp(self):
        super().setUp()
        self.write("Lib/package.mo", "package Lib constant Real g = 9; end Lib;")
        self.write("Lib/Sub/package.mo", "within Lib; package Sub end Sub;")
        self.write("Lib/Sub/Part.mo", "within Lib.Sub; model Part Real x = g; end Part;")
        self.write("Lib/User.mo", "within Lib; model User Sub.Part p; Real y = p.x; end User;")

    def comes_to_mark(self, document, words):
        """Waits for that. If it never happens, the server's watchdog makes the test fail."""
        while self.marked(document) != words:
            self.client.receive()

    def open_stored(self, name):
        return self.open(self.read(name), name)

    def test_unsaved_text_takes_the_place_of_the_stored_file(self):
        user, part = self.open_stored("Lib/User.mo"), self.open_stored("Lib/Sub/Part.mo")
        self.assertEqual(user.diagnostics() + part.diagnostics(), [])
        part.replace("Real x", "Real z")
        self.comes_to_mark(user, ["x"])
        part.close()
        self.comes_to_mark(user, [])

    def test_a_package_file(self):
        top, part = self.open_stored("Lib/package.mo"), self.open_stored("Lib/Sub/Part.mo")
        part.diagnostics()
        top.replace("g = 9", "h = 9")
        self.comes_to_mark(part, ["g"])
        self.assertEqual(top.diagnostics(), [])

    def test_an_error_in_another_file_is_shown_at_the_class_with_a_link(self):
        part = self.write("Lib/Sub/Part.mo", "within Lib.Sub; model Part Real x = h; end Part;")
        user = self.open_stored("Lib/User.mo")
        self.assertEqual(self.marked(user), ["User"])
        (note,) = user.diagnostics()[0]["relatedInformation"]
        self.assertEqual(note["location"]["uri"], part.as_uri())
        self.assertEqual(text_in(part.read_text(), note["location"]["range"]), "h")

    def test_a_file_that_changes_on_the_disk(self):
        user = self.open_stored("Lib/User.mo")
        user.diagnostics()
        os.remove(self.folder / "Lib/Sub/Part.mo")
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.comes_to_mark(user, ["Part"])

    def test_an_unsaved_neighbour(self):
        self.write("m.mo", "model M Ramp r; Real y = r.x; end M;")
        self.open("model Ramp Real z = 1; end Ramp;", "ramp.mo")
        self.assertEqual(self.marked(self.open_stored("m.mo")), ["x"])


class QuickFixes(ServerTest):
    def fixes(self, document):
        whole = {"start": position("", 0), "end": position(document.text, len(document.text))}
        return document.request("codeAction", range=whole, context={"diagnostics": []})

    def test_each_gives_the_text_that_was_meant(self):
        right = (
            "model M\n  parameter Real speed(start = 1) = 2;\n  Real x;\n  Boolean b;\nequation\n"
            "  b = x > 1 and not speed <> 2;\n"
            "  if b then\n    der(x) = speed*time;\n  else\n    der(x) = log(2*speed);\n  end if;\n"
            "  when b then\n    reinit(x, 0);\n  end when;\nend M;\n"
        )
        for old, new in (
            ("speed*", "sped*"), ("Real x", "real x"), ("start", "strat"), ("time", "t"),
            ("log", "ln"), ("parameter", "paramter"), ("x;\n", "x\n"), (" then\n", "\n"),
            ("<>", "!="), ("and", "&&"), ("not ", "!"), ("b = x", "b := x"), ("2*speed", "2speed"),
            ("end if", "endif"), ("end M", "end N"), ("(x, 0)", "(x, 0"), ("0);", "0));"),
            ("equation\n  b", "  b"), ("  end when;\n", ""),
        ):
            with self.subTest(new or old):
                document = self.open(right.replace(old, new, 1))
                document.diagnostics()
                ((edit,),) = self.fixes(document)[0]["edit"]["changes"].values()
                ends = (index_of(document.text, edit["range"][end]) for end in ("start", "end"))
                document.edit(*ends, edit["newText"])
                self.assertEqual(document.text.split(), right.split())

    def test_there_is_none_where_the_meaning_would_change(self):
        for value in "7 % 2", "2^3^4", "2 * -1", "1 +":
            document = self.open(f"model M Real x = {value}; end M;")
            self.assertTrue(document.diagnostics())
            self.assertEqual(self.fixes(document), [], value)

    def test_one_is_offered_only_on_its_line(self):
        document = self.open("model M\n  Real x = t;\nend M;")
        document.diagnostics()
        for line, titles in (0, []), (1, ["Replace 't' by 'time'"]):
            place = {"line": line, "character": 0}
            found = document.request("codeAction", range={"start": place, "end": place})
            self.assertEqual([action["title"] for action in found], titles)


class Confinement(ServerTest):
    def test_no_code_of_a_model_runs(self):
        trace = self.folder / "trace"
        for clause in (
            f'external "C" n = leave() annotation(Include = "int leave(void) '
            f'{{ return fopen(\\"{trace}\\", \\"w\\") != 0; }}");',
            f'external "C" n = system("touch {trace}");',
            f'external "C" ModelicaInternal_print("a", "{trace}");',
            f'external "C" ModelicaInternal_mkdir("{trace}");',
        ):
            document = self.open(
                f"function f output Integer n = 1; {clause} end f;"
                "model M constant Integer n = f(); Real x[n] = ones(n); end M;"
            )
            self.assertIn("an editor runs none", self.messages(document), clause)
            self.assertEqual(self.marked(document), [])
            self.assertIsNotNone(document.request("hover", document.text.index("n = f")))
            self.assertFalse(trace.exists(), clause)


class Workers(ServerTest):
    ENDLESS = "function f output Integer n = 0; algorithm while true loop n := 1 - n; end while; end f;"
    ENDLESS += "".join(f"model M{i} Real x[f()]; end M{i};" for i in range(1000))

    def busy_worker(self):
        document = self.open(self.ENDLESS)
        while not (workers := self.workers()):
            time.sleep(0.01)
        return document, workers[0]

    def test_a_long_check_holds_up_neither_questions_nor_the_next_edit(self):
        document, worker = self.busy_worker()
        self.assertEqual(len(document.request("documentSymbol")), 1001)
        document.rewrite(RAMP)
        self.assertEqual(document.diagnostics(), [])
        self.assertNotIn(worker, self.workers())

    def test_nor_does_it_hold_up_another_document(self):
        self.busy_worker()
        self.assertEqual(self.open(RAMP, "other.mo").diagnostics(), [])

    def test_the_death_of_a_worker_is_shown_and_survived(self):
        document, worker = self.busy_worker()
        os.kill(worker, signal.SIGKILL)
        self.assertIn("could not be checked", self.messages(document))
        document.rewrite(RAMP)
        self.assertEqual(document.diagnostics(), [])

    def test_memory_and_descriptors_do_not_grow_with_the_edits(self):
        process = Path(f"/proc/{self.client.process.pid}")
        if "libasan" in (process / "maps").read_text() or os.environ.get("MINIMO_SLOWDOWN"):
            raise unittest.SkipTest("a sanitizer or an emulator keeps freed memory")
        document = self.open(PARTS)

        def after(rounds):
            for _ in range(rounds):
                document.replace("R*p.i", "R*p.j")
                document.request("completion", document.text.index("p.j") + 2)
                document.replace("R*p.j", "R*p.i")
                document.request("references", document.text.index("R*"), context={})
            document.diagnostics()
            document.request("documentSymbol")
            pages = int((process / "statm").read_text().split()[1])
            return pages * os.sysconf("SC_PAGE_SIZE"), len(list((process / "fd").iterdir()))

        early, late = after(50), after(500)
        self.assertLess(late[0] - early[0], 100_000)
        self.assertEqual(late[1], early[1])
