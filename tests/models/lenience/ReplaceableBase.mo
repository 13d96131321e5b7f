// reference: closed form, read off the bindings
// run: ReplaceableBase
// expect: y at end = 2 +- 1e-9
// expect: stderr has warning: .*cannot be a base class
// run: ReplaceableBase --strict
// expect: exit 1
// expect: stderr has error: .*cannot be a base class
model ReplaceableBase "The base class is replaceable"
  model Single
    Real x = 1;
  end Single;
  model Double
    Real x = 2;
  end Double;
  model Holder
    replaceable model Base = Single;
    model Part
      extends Base;
    end Part;
    Part part;
  end Holder;
  Holder holder(redeclare replaceable model Base = Double);
  Real y = holder.part.x;
end ReplaceableBase;
