// reference: closed form, read off the bindings
// run: --strict
// expect: y at end = 60 +- 0
model ArgumentReadsField "One argument of a constructor depends on the field that another gives"
  record Field
    parameter Integer n;
    parameter Real depths[n];
  end Field;
  parameter Field field = Field(n = 3, depths = depths);
  parameter Real depths[field.n] = {10*i for i in 1:field.n};
  Real y = sum(field.depths);
end ArgumentReadsField;
