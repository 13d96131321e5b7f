// reference: by hand, 2 * 3 and 5 * 3
// run: FunctionOfComponent
// expect: a at end = 6 +- 0
// expect: b at end = 15 +- 0
// run: ThroughConstant
// expect: exit 1
// expect: stderr has 'spare' is a component
model Gear
  package Law
    constant Real ratio = 2;
    function apply
      input Real u;
      output Real y = ratio * u;
    end apply;
  end Law;
  package Store
    record Kit
      package Tools = Law;
    end Kit;
    constant Kit spare;
  end Store;
end Gear;

model ThroughConstant
  Gear gear;
  Real a = gear.Store.spare.Tools.apply(3);
end ThroughConstant;

model FunctionOfComponent "A call may name components, then classes, and sees their modifiers"
  Gear low, high(Law(ratio = 5));
  Real a = low.Law.apply(3);
  Real b = high.Law.apply(3);
end FunctionOfComponent;
