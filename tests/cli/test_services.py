"""The functions that minimo provides for the standard library, where they need files."""

import os
import struct
import zlib

from harness import ROOT, CliTest

SERVICES = ("-L", str(ROOT / "tests/libraries/services"))
WORD = 2**64 - 1


class ServicesTest(CliTest):
    def values(self, text, *arguments, **how):
        """The first row of a model of this text, by column."""
        self.write("m.mo", f"model M\n  import Services.*;\n{text}\nend M;\n")
        header, first, *_ = self.rows("m.mo", *SERVICES, *arguments, **how)
        return dict(zip(header, map(float, first)))

    def failure(self, text):
        self.write("m.mo", f"model M\n  import Services.*;\n{text}\nend M;\n")
        return self.minimo("simulate", "m.mo", *SERVICES, status=3)[1]


def mat4(name, rows, columns, by_columns, kind=0, code="d"):
    header = struct.pack("<5i", kind, rows, columns, 0, len(name) + 1)
    return header + name.encode() + b"\0" + struct.pack(f"<{len(by_columns)}{code}", *by_columns)


def mat7(name, rows, columns, by_columns):
    """One compressed matrix of doubles, by MathWorks' description of the format."""

    def element(kind, data):
        return struct.pack("<2i", kind, len(data)) + data + b"\0" * (-len(data) % 8)

    parts = (
        element(6, struct.pack("<2i", 6, 0))
        + element(5, struct.pack("<2i", rows, columns))
        + element(1, name.encode())
        + element(9, struct.pack(f"<{len(by_columns)}d", *by_columns))
    )
    packed = zlib.compress(element(14, parts))
    header = b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM"
    return header + struct.pack("<2i", 15, len(packed)) + packed


class TableFiles(ServicesTest):
    """Each file holds the points (0, 10), (1, 20) and (3, 60), so the value at 2 is 40."""

    def model(self, name, content, options):
        (self.folder / name).write_bytes(content)
        table = f'Curve(file="{name}", name="t"{options})'
        return f"parameter Curve c = {table}; Real y = curve(c, 1, 2);"

    def test_every_format_gives_the_same_table(self):
        numbers = [0, 1, 3, 10, 20, 60]
        for name, content, options in [
            ("a.txt", b"#1\ndouble s(1,1)\n5\nfloat t(3,2) # note\n0 10 1\n+2.e1; 3,\t60", ""),
            ("b.txt", b"\xef\xbb\xbf#1\r\ndouble t (3, 2)\r\n0 10\r\n1 20\r\n3 60\r\n", ""),
            ("c.txt", b"#1\ndouble t(3,3)\n0 10 NaN\n1 20 -Inf\n3 60 1\n\nOn rig 3\n", ""),
            ("d.txt", b"#1\ndouble t(3,2)\n0 10\n1 20 # warm\n3 60\n2 0\n", ""),
            ("d.csv", b"t\ty\n0\t10\n1 \t20\n3 60\n", ", headerLines=1"),
            ("a.csv", b"0,10\n1,20\n3,60\n", ""),
            (
                "b.CSV",
                b'\xef\xbb\xbft;y\r\n0; 10;\r\n"1";20;\r\n\r\n3;60',
                ', delimiter=";", headerLines=1',
            ),
            ("c.csv", b"0   10\r 1 20\r3  60\r", ', delimiter=" "'),
            ("a.mat", mat4("tt", 1, 1, [5]) + mat4("t", 3, 2, numbers), ""),
            ("b.mat", mat4("t", 3, 2, numbers, kind=30, code="h"), ""),
            ("c.mat", mat7("t", 3, 2, numbers), ""),
        ]:
            with self.subTest(name):
                self.assertEqual(self.values(self.model(name, content, options))["y"], 40)

    def test_a_faulty_file_is_explained(self):
        for name, content, message in [
            ("a.txt", b"double t(1,2)\n0 1", "must begin with '#1'"),
            ("b.txt", b"#1\ndouble t(2,2)\n0 1\n2 x3", "b.txt:4: 'x3' is not a number"),
            ("c.txt", b"#1\ndouble t(2,2)\n0 1 2", "c.txt:2: 't' is declared as 2 by 2, but has 3"),
            ("e.txt", b"#1\ndouble t(3,2)\n0 1 5\n2 3 6\n4 5 7", "3 by 2, but has 9 numbers"),
            ("f.txt", b"#1\ndouble t(2,2)\n0 1\n2 3,5", "2 by 2, but has 5 numbers"),
            ("f.csv", b"0\t1,5\n2\t3,5", "row 1 .* has both ',' and blanks"),
            ("d.txt", b"#1\ndouble s(1,2)\n0 1", "has no matrix 't'"),
            ("a.csv", b"time,y\n0,1", "'time', not a number; check the parameters nHeaderLines"),
            ("b.csv", b"0,1\n1,2,3", "row 2 .* has 3 numbers, but the first has 2"),
            ("c.csv", b"0,,1", "row 1, column 2"),
            ("d.csv", "0,1\n".encode("utf-16"), "not text in UTF-8"),
            ("e.csv", b"", "is empty"),
            ("a.mat", mat4("t", 2**30, 2**30, [1]), "damaged or cut short"),
            ("b.mat", mat4("t", 1, 2, [0, float("nan")]), "no finite number in row 1, column 2"),
            ("c.mat", mat7("s", 1, 2, [0, 1]), "has no matrix 't'"),
        ]:
            with self.subTest(name):
                self.assertRegex(self.failure(self.model(name, content, "")), message)

    def test_decimal_commas_between_commas_are_refused(self):
        model = self.model("a.csv", b"time,y\n0,1,5\n3,2,5\n", ", headerLines=1")
        self.assertRegex(self.failure(model), "row 1 .* has 3 numbers, but the header has only 2")

    def test_a_pipe_is_not_waited_for(self):
        os.mkfifo(self.folder / "pipe")
        self.assertIn("not a regular file", self.failure('Integer n = countLines("pipe");'))


class Files(ServicesTest):
    def test_lines_are_written_and_read(self):
        (self.folder / "in.txt").write_bytes(b"\xef\xbb\xbfone\r\n\r\nthree")
        found = self.values(
            """discrete Integer before, after; discrete Boolean ended;
            protected String line, all[3];
            algorithm when initial() then
              all := readFile("in.txt", 3);
              print(all[1] + "|" + all[2] + "|" + all[3], "out.txt");
              before := countLines("out.txt");
              (line, ended) := readLine("in.txt", 3);
              print(line + String(ended), "out.txt");
              after := countLines("out.txt");
              (line, ended) := readLine("in.txt", 4);
            end when;"""
        )
        self.assertEqual(self.read("out.txt").splitlines()[:2], ["one||three", "threefalse"])
        self.assertEqual((found["after"] - found["before"], found["ended"]), (1, 1))

    def test_files_and_folders_are_made_and_listed(self):
        self.write("a.txt", "text")
        self.values(
            """protected String names[2], value; Boolean exists;
            algorithm when time >= 0.5 then
              makeFolder("d"); copyFile("a.txt", "d/z"); rename("a.txt", "d/b");
              assert(fileType("a.txt") == 1 and fileType("d/z") == 2, "file");
              assert(fileType("d") == 3, "folder");
              names := listFiles("d", countFiles("d"));
              removeFile("d/b"); makeFolder("e"); removeFolder("e");
              setVariable("MINIMO_TEST", "set");
              (value, exists) := getVariable("MINIMO_TEST");
              print(names[1] + " " + names[2] + " " + value + " " + fullPath("d/../d/"), "d/z");
            end when;"""
        )
        self.assertEqual(self.read("d/z"), f"textb z set {self.folder.resolve()}/d/\n")
        self.assertEqual(os.listdir(self.folder / "d"), ["z"])
        self.assertFalse((self.folder / "e").exists())

    def test_matrices_are_written_replaced_and_read(self):
        for version in ("4", "6", "7", "7.3"):
            with self.subTest(version):
                self.values(
                    f"""protected Boolean done; Integer sizes[2]; Real A[2, 3], B[1, 1];
                    algorithm when time >= 0.5 then
                      done := writeMatrix("{version}.mat", "A", [9], false, "{version}");
                      done := writeMatrix("{version}.mat", "B", [7], true, "{version}");
                      done := writeMatrix("{version}.mat", "A", [1,2,3; 4,5,6], true, "{version}");
                      sizes := matrixSize("{version}.mat", "A");
                      A := readMatrix("{version}.mat", "A", 2, 3);
                      B := readMatrix("{version}.mat", "B", 1, 1);
                      print(String(sizes[2]) + String(A[2, 1]) + String(B[1, 1]), "{version}.txt");
                    end when;"""
                )
                self.assertEqual(self.read(f"{version}.txt"), "347\n")
        expected = mat4("B", 1, 1, [7]) + mat4("A", 2, 3, [1, 4, 2, 5, 3, 6])
        self.assertEqual((self.folder / "4.mat").read_bytes(), expected)

    def test_a_uri_leads_into_its_library_whatever_placeholder_is_on_the_path(self):
        self.write("path/ModelicaServices.mo", "package ModelicaServices end ModelicaServices;")
        self.write("path/Data 1.0/package.mo", "package Data end Data;")
        self.write("path/Data 1.0/Sub/two lines.txt", "1\n2\n")
        text = """import ModelicaServices.ExternalReferences.loadResource;
            Integer n = countLines(loadResource("modelica://Data.Sub/two%20lines.txt"));"""
        self.assertEqual(self.values(text, "-L", "path")["n"], 2)
        self.assertIn("cannot find the library that 'modelica://Data", self.failure(text))


def uniform(word):
    return (word - (word >> 63 << 64)) / 2**64 + 0.5


def integers(words):
    halves = struct.unpack(f"<{2 * len(words)}i", struct.pack(f"<{len(words)}Q", *words))
    return ", ".join(map(str, halves))


class Random(ServicesTest):
    """By the recurrences in Vigna's papers."""

    words = [0x9E3779B97F4A7C15 * k & WORD for k in range(1, 17)]

    def test_xorshift64star(self):
        found = self.values("Real y; Integer s[2]; equation (y, s) = random64({1, 0});")
        word = 0x47E4CE4B896CDD1D  # (1 + 2^25) times the generator's multiplier
        self.assertEqual(found["y"], uniform(word))
        self.assertEqual(f"{found['s[1]']:.0f}, {found['s[2]']:.0f}", integers([word]))

    def test_xorshift128plus(self):
        x, y = self.words[:2]
        x ^= x << 23 & WORD
        found = self.values(f"Real y = random128({{{integers(self.words[:2])}}});")
        self.assertAlmostEqual(found["y"], uniform((x ^ y ^ x >> 17 ^ y >> 26) + y & WORD), 15)

    def test_xorshift1024star_with_its_state_open_and_hidden(self):
        expected, x = [], self.words[15]
        for y in self.words[:2]:
            y ^= y << 31 & WORD
            x = x ^ x >> 30 ^ y ^ y >> 11
            expected.append(uniform(x * 1181783497276652981 & WORD))
        found = self.values(
            f"""constant Integer seed[33] = {{{integers(self.words)}, 15}};
            discrete Real open[2], hidden[2]; protected Integer state[33];
            algorithm when initial() then
              (open[1], state) := random1024(seed); open[2] := random1024(state);
              seedHidden(seed, 3); hidden[1] := randomHidden(3); hidden[2] := randomHidden(3);
            end when;"""
        )
        for i, number in enumerate(expected, 1):
            self.assertAlmostEqual(found[f"open[{i}]"], number, 15)
            self.assertAlmostEqual(found[f"hidden[{i}]"], number, 15)
