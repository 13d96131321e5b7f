// reference: closed form, read off the bindings
// run: ImportedLiterals
// expect: y at end = 32 +- 1e-9
// expect: stderr has warning: .*cannot import from
// run: ImportedLiterals --strict
// expect: exit 1
// expect: stderr has error: .*cannot import from
model ImportedLiterals "Literals are imported by name and all at once"
  type Gear = enumeration(low, middle, high);
  model User
    import top = ImportedLiterals.Gear.high;
    import ImportedLiterals.Gear.*;
    Integer n = 10*Integer(top) + Integer(middle);
  end User;
  User user;
  Real y = user.n;
end ImportedLiterals;
