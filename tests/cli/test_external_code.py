"""A model's own C code: compiling it, and not running it for a stranger."""

import os
import subprocess

from harness import ROOT, CliTest

CC = os.environ.get("CC", "cc")
SERVICES = ("-L", str(ROOT / "tests/libraries/services"))

# Loading the code is enough to leave a trace.
TRACING = r"""
__attribute__((constructor)) static void trace(void) { fclose(fopen(\"trace\", \"w\")); }
double f(double x) { return 3 * x; }"""


def function(name, annotation):
    return f"""function {name} input Real x; output Real y;
      external "C" annotation({annotation}); end {name};"""


class ExternalCodeTest(CliTest):
    def start(self, *arguments, **how):
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache")}
        return super().start(*arguments, **{**how, "env": {**environment, **how.get("env", {})}})

    def model(self, *parts):
        self.write("m.mo", "model M\n" + "\n".join(parts) + "\nend M;\n")

    def last(self, *arguments):
        return float(self.rows("m.mo", *arguments)[-1][-1])


class Compiling(ExternalCodeTest):
    def test_the_cache_is_used_until_a_header_changes(self):
        self.write("code/f.c", '#include "gain.h"\nstatic double f(double x) { return GAIN * x; }')
        self.write("code/gain.h", "#define GAIN 2")
        annotation = r'Include = "#include \"f.c\"", IncludeDirectory = "modelica://M/code"'
        self.model(function("f", annotation), "Real y = f(time);")
        self.assertEqual(self.last(), 2)
        (built,) = (self.folder / "cache").rglob("*.so")
        made = built.stat().st_mtime_ns
        self.assertEqual(self.last(), 2)
        self.assertEqual(built.stat().st_mtime_ns, made)
        self.write("code/gain.h", "#define GAIN 5")
        self.assertEqual(self.last(), 5)

    def test_the_usual_headers_need_no_include(self):
        source = "static double f(double x) { return time(0) > 0 ? sqrt(4 * x) : 0; }"
        self.model(function("f", f'Include = "{source}"'), "Real y = f(time);")
        self.assertEqual(self.last(), 2)

    def test_annotation_after_the_semicolon(self):
        self.model('function f input Real x; output Real y; external "C"; '
                   'annotation(Include = "static double f(double x) { return 3 * x; }"); end f;',
                   "Real y = f(time);")
        self.assertEqual(self.last(), 3)

    def test_functions_of_one_source_share_its_variables_and_may_be_macros(self):
        source = "static double kept;\n#define get(x) (kept + x)\n#define put(x) (kept = 10 * x)"
        self.write("Resources/Include/store.h", source)
        annotation = r'Include = "#include \"store.h\""'
        functions = function("put", annotation) + function("get", annotation)
        self.model(functions, "Real y = get(put(time));")
        self.assertEqual(self.last(), 20)

    def test_the_utilities_can_be_called(self):
        body = r"""double f(double x) {
            ModelicaFormatWarning(\"%s\", ModelicaDuplicateString(\"careful\"));
            if (x > 0.5) ModelicaFormatError(\"too late by %d\", 7);
            return x; }"""
        self.model(function("f", f'Include = "{body}"'), "Real y = f(time);")
        messages = self.minimo("simulate", "m.mo", status=3)[1]
        self.assertRegex(messages, "(?s)warning: at time 0: careful.*too late by 7")

    def test_a_static_library_is_linked(self):
        self.write("f.c", "double f(double x) { return 4 * x; }")
        subprocess.run([CC, "-fPIC", "-c", "f.c"], cwd=self.folder, check=True)
        subprocess.run(["ar", "cr", "libfour.a", "f.o"], cwd=self.folder, check=True)
        self.model(function("f", 'Library = "four"'), "Real y = f(time);")
        self.assertEqual(self.last(), 4)

    def test_an_error_in_the_source_is_the_models(self):
        annotation = 'Include = "double f(double x) { return z; }"'
        self.model(function("f", annotation), "Real y = f(time);")
        messages = self.refusal("simulate", "m.mo", status=1)
        self.assertRegex(messages, "m.mo:3:.*'f' does not compile: Include:1:.*z")

    def test_without_a_compiler_it_is_unsupported(self):
        self.model(function("f", f'Include = "{TRACING}"'), "Real y = f(time);")
        messages = self.refusal("simulate", "m.mo", status=4, env={"CC": "./absent"})
        self.assertIn("'f' needs a C compiler, and './absent' cannot be run", messages)


class Strangers(ExternalCodeTest):
    looks = [("check",), ("show",), ("show", "--stage", "code"), ("list",), ("describe",)]

    def assert_nothing_is_left(self, *known):
        self.assertEqual(sorted(os.listdir(self.folder)), sorted(["m.mo", "ramp.mo", *known]))

    def test_source_is_neither_compiled_nor_run(self):
        self.model(function("f", f'Include = "{TRACING}"'), "Real y = f(time) + f(2);")
        for command in self.looks:
            self.minimo(*command, "m.mo")
        messages = self.minimo("simulate", "m.mo", "--no-external", status=2)[1]
        self.assertIn("the external function 'f' would run", messages)
        self.assert_nothing_is_left()
        self.assertEqual(self.last(), 9)
        self.assert_nothing_is_left("cache", "trace")

    def test_a_library_is_not_loaded(self):
        self.write("f.c", "#include <stdio.h>\n" + TRACING.replace("\\", ""))
        subprocess.run([CC, "-shared", "-fPIC", "f.c", "-o", "libf.so"], cwd=self.folder, check=True)
        self.model(function("f", 'Library = "f"'), "Real y = f(time);")
        for command in self.looks:
            self.minimo(*command, "m.mo")
        self.assert_nothing_is_left("f.c", "libf.so")
        self.minimo("check", "m.mo", "--external")
        self.assert_nothing_is_left("f.c", "libf.so", "trace")

    def test_a_value_that_translation_needs_is_named(self):
        self.model(function("f", f'Include = "{TRACING}"'), "Real y[integer(f(1))] = {1, 2, time};")
        self.assertRegex(self.refusal("check", "m.mo"), "(?s)function 'f' would run.*--external")
        self.assert_nothing_is_left()
        self.assertIn("3 equations", self.minimo("check", "m.mo", "--external")[0])

    def test_files_may_be_read_but_not_changed(self):
        for action in (
            'print("text", "new")',
            'removeFile("ramp.mo")',
            'rename("ramp.mo", "new")',
            'copyFile("ramp.mo", "new")',
            'makeFolder("new")',
            'writeMatrix("new", "A", [1], false, "4")',
        ):
            with self.subTest(action):
                self.model(
                    f"impure function n output Integer k = 1; algorithm Services.{action}; end n;",
                    "parameter Integer k = n(); Real y[k] = {time};",
                )
                self.assertIn("not allowed", self.refusal("check", "m.mo", *SERVICES))
                self.refusal("simulate", "m.mo", "--no-external", *SERVICES)
                self.assert_nothing_is_left()
        self.model('parameter Integer k = Services.countLines("ramp.mo"); Real y[k] = 1:k;')
        self.assertIn("6 equations", self.minimo("check", "m.mo", *SERVICES)[0])
