"""A model's own C code: compiling it, and not running it for a stranger."""

import os
import re
import subprocess
import time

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

    def begin_counting(self, include):
        """The compiler logs its runs, and has two more folders of system headers."""
        self.write("bin/cc", '#!/bin/sh\necho run >> "$0.log"\n'
                   f'exec cc -isystem "{self.folder}/first" -isystem "{self.folder}/second" "$@"\n')
        (self.folder / "bin/cc").chmod(0o755)
        self.write("code/f.c", include + "\nstatic double f(double x) { return GAIN * x; }")
        annotation = r'Include = "#include \"f.c\"", IncludeDirectory = "modelica://M/code"'
        self.model(function("f", annotation), "Real y = f(time);")

    def runs_of_compiler(self, expected):
        self.write("bin/cc.log", "")
        rows = self.rows("m.mo", env={"CC": str(self.folder / "bin/cc")})
        self.assertEqual(float(rows[-1][-1]), expected)
        return len(self.read("bin/cc.log").split())

    def wait_for_cache(self, expected):
        deadline = time.monotonic() + 30
        while self.runs_of_compiler(expected) > 0:
            self.assertLess(time.monotonic(), deadline)

    def test_the_preprocessor_runs_only_while_a_header_may_have_changed(self):
        self.write("code/gain.h", "#define GAIN 2")
        self.begin_counting('#include "gain.h"')
        self.wait_for_cache(2)
        self.write("code/gain.h", "#define GAIN 5")
        self.assertGreater(self.runs_of_compiler(5), 0)

    def test_a_new_header_hides_an_old_one(self):
        self.write("second/sub/gain.h", "#define GAIN 1")
        self.write("code/sub/other.h", "")
        self.begin_counting('#include "sub/gain.h"')
        for gain, folder in (1, "first"), (2, "code"):
            self.wait_for_cache(gain)
            self.write(f"{folder}/sub/gain.h", f"#define GAIN {gain + 1}")
        self.wait_for_cache(3)

    def test_a_header_that_is_tested_for_appears(self):
        self.write("code/sub/other.h", "")
        self.begin_counting('#if __has_include("sub/gain.h")\n#define GAIN 2\n'
                            "#else\n#define GAIN 1\n#endif")
        for _ in range(3):
            self.runs_of_compiler(1)
        self.write("code/sub/gain.h", "")
        self.runs_of_compiler(2)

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


class Linking(ExternalCodeTest):
    def build_library(self, name, source, *options):
        self.write("source.c", source)
        command = [CC, "-shared", "-fPIC", "source.c", "-o", f"lib{name}.so", *options]
        subprocess.run(command, cwd=self.folder, check=True)

    def test_a_header_gives_the_types_of_a_function_in_a_library(self):
        self.build_library("half", "float half(long n) { return n / 2.0f; }")
        self.write("half.h", "float half(long n);")
        annotation = r'Include = "#include \"half.h\"", Library = "half"'
        self.model(function("half", annotation), "Real y = half(7*time);")
        self.assertEqual(self.last(), 3.5)

    def test_a_library_wins_over_the_c_library_despite_a_header(self):
        self.build_library("own", "double cbrt(double x) { return 5 * x; }", "-fno-builtin")
        annotation = 'Include = "#include <math.h>", Library = "own"'
        self.model(function("cbrt", annotation), "Real y = cbrt(time);")
        self.assertEqual(self.last(), 5)

    def test_a_library_is_called_without_its_header_after_a_warning(self):
        self.build_library("own", "double f(double x) { return 5 * x; }")
        self.model(function("f", 'Include = "#include <absent.h>", Library = "own"'), "Real y = f(time);")
        self.assertEqual(self.last(), 5)
        self.assertRegex(self.minimo("simulate", "m.mo")[1], "warning: 'f' is called.*absent.h")

    def test_system_libraries_are_those_of_the_linker(self):
        for library in '"rt"', '"-lm"', '{"util", "m"}':
            self.model(function("cbrt", f"Library = {library}"), "Real y = cbrt(8*time);")
            self.assertEqual(self.last(), 2)
        self.model(function("cbrt", 'Library = "absent"'), "Real y = cbrt(time);")
        self.assertIn("cannot load the library 'absent'", self.refusal("simulate", "m.mo", status=1))

    def test_includes_may_call_each_other_and_then_share_their_variables(self):
        store = "static double kept; double put(double x) { kept = 10 * x; return x; }"
        store += " double stored(void) { return kept; }"
        for prototype in "", "double stored(void);":
            get = function("get", f'Include = "{prototype} double get(double x) {{ return stored() + x; }}"')
            self.model(get, function("put", f'Include = "{store}"'), "Real y = get(put(time));")
            self.assertEqual(self.last(), 11)

    def test_complete_includes_keep_their_names_apart(self):
        parts = [
            function(name, f'Include = "static double k; double {name}(double x) '
                           f'{{ if (!k) k = {gain}; return k * x; }}"')
            for name, gain in (("f", 2), ("g", 3))
        ]
        self.model(*parts, "Real y = f(g(time));")
        self.assertEqual(self.last(), 6)

    def test_code_may_have_its_own_use_for_a_name_of_the_further_headers(self):
        code = "static double clock = 4; double f(double x) { return clock * x; }"
        self.model(function("f", f'Include = "{code}"'), "Real y = f(time);")
        self.assertEqual(self.last(), 4)

    def test_code_may_call_the_functions_of_the_standard_library(self):
        self.write("f.c", r"""
            void ModelicaStrings_scanReal(const char *, int, int, int *, double *);
            const char *ModelicaStrings_substring(const char *, int, int);
            #define TABLE(name) ModelicaStandardTables_CombiTable1D_##name
            void *TABLE(init2)(const char *, const char *, const double *, size_t, size_t,
                               const int *, size_t, int, int, int);
            double TABLE(getValue)(void *, int, double);
            void TABLE(close)(void *);
            double f(double x) {
                int next, column = 3;
                double gain, rows[] = {0, 0, 10, 4, 0, 30};
                ModelicaStrings_scanReal(ModelicaStrings_substring("k=2.5e1", 3, 5), 1, 0, &next, &gain);
                void *table = TABLE(init2)("NoName", "NoName", rows, 2, 3, &column, 1, 1, 1, 0);
                double y = TABLE(getValue)(table, 1, x);
                TABLE(close)(table);
                return gain * y + next;
            }""")
        self.model(function("f", r'Include = "#include \"f.c\""'), "Real y = f(time);")
        self.assertEqual(self.last(), 2.5 * 15 + 4)

    def test_a_table_may_come_from_usertab(self):
        self.write("usertab.c", r"""
            double f(double x) { return x; }
            int usertab(char *name, int kind, int sizes[], int *by_columns, double **table) {
                static double columns[] = {0, 2, 4, 10, 20, 50};
                sizes[0] = 3, sizes[1] = 2, *by_columns = 1, *table = columns;
                return kind != 1 || strcmp(name, "own");
            }""")
        self.model(
            function("f", r'Include = "#include \"usertab.c\""'),
            'parameter String name = "own";',
            "parameter Services.Curve table = Services.Curve([0, 0], name = name);",
            "Real y = Services.curve(table, 1, f(3*time));",
        )
        self.assertEqual(self.last(*SERVICES), 35)
        messages = self.minimo("simulate", "m.mo", "--set", 'name="other"', *SERVICES, status=3)[1]
        self.assertIn("'usertab' has no table 'other'", messages)


class Objects(ExternalCodeTest):
    HANDLE = r"""
      class Handle extends ExternalObject;
        function constructor input Integer id; output Handle h;
          external "C" h = make(id) annotation(Include = "void *make(int id) {
            if (id < 0) ModelicaError(\"refused\");
            int *h = malloc(sizeof *h); *h = id; fprintf(stderr, \"+%d \", id); return h; }");
        end constructor;
        function destructor input Handle h;
          external "C" drop(h) annotation(Include = "void drop(void *h) {
            fprintf(stderr, \"-%d \", *(int *)h); free(h); }");
        end destructor;
      end Handle;
      function idOf input Handle h; output Integer id;
        external "C" annotation(Include = "int idOf(void *h) { return *(int *)h; }");
      end idOf;"""

    def calls(self, *parts, status=0):
        self.model(self.HANDLE, *parts)
        messages = self.minimo("simulate", "m.mo", "--interval", "1", status=status)[1]
        return re.findall(r"[-+]\d(?= )", re.sub(r"(?m)^ +\d+ \|.*", "", messages))

    def test_an_object_that_is_handed_on_is_destroyed_once(self):
        calls = self.calls(
            "function peek input Handle h; output Integer id; protected Handle same = h;",
            "algorithm id := idOf(same); end peek;",
            "model Part parameter Handle h; Real y = time * peek(h); end Part;",
            "parameter Boolean own = false; parameter Handle h = Handle(1);",
            "Part a(h = h), b(h = if own then Handle(2) else h);",
        )
        self.assertEqual(calls, ["+1", "-1"])

    def test_a_failed_start_destroys_what_it_has_constructed(self):
        calls = self.calls(
            "parameter Handle a = Handle(1), b = Handle(idOf(a) + 1), c = Handle(-idOf(b));", status=3
        )
        self.assertEqual(calls, ["+1", "+2", "-2", "-1"])

    def test_a_failed_function_destroys_its_own_objects_at_once(self):
        calls = self.calls(
            "function f input Real t; output Real y; protected Handle h = Handle(2);",
            'algorithm y := idOf(h); assert(t < 0.5, "late"); end f;',
            "parameter Handle h = Handle(1); Real y = f(time) + idOf(h);",
            status=3,
        )
        self.assertEqual(calls, ["+1", *["+2", "-2"] * (len(calls) // 2 - 1), "-1"])

    def test_a_function_that_fails_during_translation_does_so_too(self):
        calls = self.calls(
            "function n output Integer k; protected Handle h = Handle(2);",
            'algorithm k := idOf(h); assert(k < 2, "large"); end n; Real y[n()];',
            status=1,
        )
        self.assertEqual(calls, ["+2", "-2"] * max(1, len(calls) // 2))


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
