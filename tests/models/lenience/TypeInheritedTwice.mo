// reference: closed form, read off the bindings
// run: TypeInheritedTwice
// expect: p at end = 3 +- 0
// expect: stderr has warning: 'Pressure' is inherited twice
// run: TypeInheritedTwice --strict
// expect: exit 1
model TypeInheritedTwice "One of two paths to a type gives it a nominal value"
  package Types
    type Pressure = Real(unit = "Pa");
  end Types;
  package Scaled
    extends Types(Pressure(nominal = 1e5));
  end Scaled;
  package Medium
    extends Types;
    extends Scaled;
  end Medium;
  Medium.Pressure p = 3;
end TypeInheritedTwice;
