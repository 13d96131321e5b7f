"""minimo list and minimo describe."""

from harness import CliTest

SHOP = """package Shop "Things that move"
  type Length = Real(unit = "m");
  type Gear = enumeration(low "For hills", high);
  connector Flange "An end"
    Length s;
    flow Real f;
  end Flange;
  partial model Body "Has a
    mass"
    parameter Real m(unit = "kg") = 1 "Mass";
    Flange left;
    Length x(start = 0.5) "Position";
  end Body;
  model Cart "Rolls"
    extends Body(m = 2 * 6);
    parameter Boolean towed = false;
    Flange hook if towed;
    input Real push[2];
  protected
    Real secret;
  end Cart;
  model Train
    Cart carts[3];
  end Train;
  partial package Fuel
    type Heat = Real(unit = "J");
  end Fuel;
  model Engine
    replaceable package F = Fuel;
    F.Heat q;
  end Engine;
protected
  model Hidden
  end Hidden;
end Shop;
"""


class BrowseTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("libraries/Shop.mo", SHOP)

    def lines(self, *arguments):
        output, messages = self.minimo(*arguments, "-L", "libraries")
        self.assertFalse(messages)
        return [" ".join(line.split()) for line in output.splitlines() if line]

    def test_list_shows_the_path(self):
        self.assertIn("Shop package Things that move", self.lines("list"))

    def test_list_shows_the_public_classes_of_a_package_or_its_file(self):
        expected = [
            "package Shop: Things that move",
            "Length type",
            "Gear type",
            "Flange connector An end",
            "Body partial model Has a mass",
            "Cart model Rolls",
            "Train model",
            "Fuel partial package",
            "Engine model",
        ]
        self.assertEqual(self.lines("list", "Shop"), expected)
        self.assertEqual(self.lines("list", "libraries/Shop.mo"), expected)

    def test_list_shows_the_classes_of_a_file(self):
        self.write("two.mo", 'model A "First" end A; block B end B;')
        self.assertEqual(self.lines("list", "two.mo"), ["A model First", "B block"])

    def test_list_goes_on_past_a_broken_file(self):
        self.write("libraries/Broken.mo", "model Broken Real end Broken;")
        output, messages = self.minimo("list", "-L", "libraries", status=1)
        self.assertIn("Shop", output)
        self.assertIn("Broken.mo:1:", messages)

    def test_describe_shows_inherited_members_as_modified(self):
        self.assertEqual(
            self.lines("describe", "Shop.Cart"),
            [
                "model Shop.Cart: Rolls",
                "extends Shop.Body",
                "Parameters",
                "m Real kg = 2 * 6 Mass",
                "towed Boolean = false",
                "Connectors",
                "left Flange",
                "hook Flange (if towed)",
                "Inputs",
                "push[2] Real",
                "Variables",
                "x Length m start 0.5 Position",
            ],
        )

    def test_describe_takes_any_kind_of_class(self):
        self.assertIn("carts[3] Shop.Cart", self.lines("describe", "Shop.Train"))
        self.assertIn("f flow Real", self.lines("describe", "Shop.Flange"))
        self.assertIn("low For hills", self.lines("describe", "Shop.Gear"))
        self.assertIn('unit "m"', self.lines("describe", "Shop.Length"))
        self.assertIn("q Heat J", self.lines("describe", "Shop.Engine"))
        self.assertIn("slope Real = 2", self.lines("describe", "ramp.mo"))

    def test_a_slip_gets_the_nearest_name(self):
        self.assertIn("'Cart'?", self.refusal("describe", "Shop.Carr", "-L", "libraries"))
        self.assertIn("'Shop'?", self.refusal("list", "Shoq", "-L", "libraries"))
        self.assertIn("needs a CLASS", self.refusal("describe"))
