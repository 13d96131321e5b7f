// reference: specification 7.2.3, the binding of a record overrides those of its fields
// run: --strict
// expect: named.y at end = 20 +- 0
// expect: made.y at end = 30 +- 0
// expect: plain.y at end = 4 +- 0
model ConstantOfDerivedRecord "A derived record changes a constant, and is bound to its base"
  record Material
    parameter Real c;
    constant Boolean melts = false;
  end Material;
  record Wax
    extends Material(final melts = true);
  end Wax;
  model Layer
    parameter Material material;
    Real y = if material.melts then 10*material.c else material.c;
  end Layer;
  parameter Wax wax(c = 2);
  Layer named(material = wax), made(material = Wax(c = 3)), plain(material = Material(c = 4));
end ConstantOfDerivedRecord;
