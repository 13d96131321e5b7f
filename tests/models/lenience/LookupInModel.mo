// reference: closed form, read off the bindings
// run: LookupInModel
// expect: y at end = 7 +- 1e-9
// expect: stderr has warning: .*is a model and not a package
// run: LookupInModel --strict
// expect: exit 1
// expect: stderr has error: .*is a model and not a package
model LookupInModel "A type and a constant are taken from a model"
  model Pump
    type Mode = enumeration(off, on);
    constant Real head = 7;
    Real x = 1;
  end Pump;
  parameter Pump.Mode mode = Pump.Mode.on;
  Real y = if mode == Pump.Mode.on then Pump.head else 0;
end LookupInModel;
