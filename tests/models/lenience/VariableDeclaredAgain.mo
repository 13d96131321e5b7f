// reference: closed form, read off the bindings
// run: VariableDeclaredAgain
// expect: y at end = 19.62 +- 1e-9
// expect: stderr has warning: .*'g' is already inherited
// run: VariableDeclaredAgain --strict
// expect: exit 1
// expect: stderr has error: .*'g' is already inherited
model VariableDeclaredAgain "An inherited constant is declared again with a unit"
  model Base
    constant Real g = 9.81;
    Real weight = 2*g;
  end Base;
  model Derived
    extends Base;
    constant Real g(unit = "m/s2") = 9.81;
  end Derived;
  Derived body;
  Real y = body.weight;
end VariableDeclaredAgain;
