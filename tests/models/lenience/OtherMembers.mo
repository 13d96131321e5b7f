// reference: closed form, read off the bindings
// run: OtherMembers
// expect: y at end = 3 +- 1e-9
// expect: stderr has warning: .*must be a subtype
// run: OtherMembers --strict
// expect: exit 1
// expect: stderr has error: .*must be a subtype
model OtherMembers "The new class lacks a parameter of the default, which nothing uses"
  block Level
    parameter Real level = 1;
    output Real y = level;
  end Level;
  block Slope
    output Real y = 3*time;
  end Slope;
  model Rig
    replaceable Level source;
  end Rig;
  Rig rig(redeclare Slope source);
  Real y = rig.source.y;
end OtherMembers;
