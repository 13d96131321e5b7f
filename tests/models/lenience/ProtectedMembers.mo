// reference: closed form, read off the bindings
// run: ProtectedMembers
// expect: y at end = 4 +- 1e-9
// expect: stderr has warning: .*'k' is protected
// run: ProtectedMembers --strict
// expect: exit 1
// expect: stderr has error: .*'k' is protected
model ProtectedMembers "Protected members are modified and read"
  model Gain
  protected
    parameter Real k = 1;
    Real x = k*time;
  end Gain;
  Gain gain(k = 4);
  Real y = gain.x;
end ProtectedMembers;
