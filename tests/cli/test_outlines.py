"""Libraries on the path, of which only the classes in use are parsed."""

from harness import CliTest

LIBRARY = r"""package Lib "end Lib;"
  type Time = Real(final unit = "s");
  type Broken = Real(unit = = "m");
  type Length = Real(final unit = "m", start = 2) "a ; in a description";
  model Unused Real x = 1 +; end Unused;
  package Hidden "end Hidden;"
    // end Hidden;
    /* end Hidden; */
    constant String text = "\" end Hidden; \\";
    constant Real 'end Hidden' = 8 / 2, frontend = 1, HiddenToo = 1;
    constant Real table[2, 2] = [1, 2; 3, 4] annotation(Dialog(group = ")"), rows = [1; 2]);
  end
    Hidden;
  function twice "no blank before its end" input Real u; output Real y = 2 * u;end twice;
  record Gas Real a, b; end Gas;
  constant Lib.Gas argon(a = (1 + 2) * 3 /* ) */, b = 100) "a gas";
  constant Gas neon(a = 1 +, b = 2);
  package Nest
    package Nest constant Real k = 5; end Nest;
    constant Real k = 7;
  end Nest;
  model Sum
    Length l = argon.a + argon.b + Hidden.'end Hidden' + Hidden.table[2, 1] + twice(10) + Nest.k + Nest.Nest.k;
  end Sum;
end Lib;
"""


class Outlines(CliTest):
    def setUp(self):
        super().setUp()
        self.write("path/Lib.mo", LIBRARY)

    def test_what_only_looks_like_an_end_is_passed_over(self):
        output, messages = self.minimo("simulate", "Lib.Sum", "-L", "path")
        self.assertEqual((output.splitlines()[-1], messages), ("1,148", ""))

    def test_an_error_is_shown_when_its_class_is_used(self):
        self.write("user.mo", "model User Lib.Broken b = 1; end User;")
        self.write("gas.mo", "model Neon Real b = Lib.neon.b; end Neon;")
        for source, line in (("Lib.Unused", 5), ("user.mo", 3), ("gas.mo", 17)):
            messages = self.refusal("simulate", source, "-L", "path", status=1)
            self.assertIn(f"Lib.mo:{line}:", messages)

    def test_show_prints_the_classes_within(self):
        self.write(
            "path/Outer.mo",
            "package Outer record R Real a; end R; constant R r(a = 17);\n"
            "package Inner model Deep Real x = 18; end Deep; end Inner; end Outer;",
        )
        output = self.minimo("show", "--stage", "ast", "Outer", "-L", "path")[0]
        self.assertRegex(output, r"(?s)r\(a = 17\).*x = 18")

    def test_strict_parses_all(self):
        messages = self.refusal("simulate", "Lib.Sum", "-L", "path", "--strict", status=1)
        self.assertIn("Lib.mo:3:", messages)
