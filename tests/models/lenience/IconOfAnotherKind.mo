// reference: closed form, read off the bindings
// run: IconOfAnotherKind
// expect: y at end = 5 +- 1e-9
// expect: stderr has warning: .*cannot extend the model
// run: IconOfAnotherKind --strict
// expect: exit 1
// expect: stderr has error: .*cannot extend the model
model IconOfAnotherKind "A package extends the icon of a model"
  partial model Icon
  end Icon;
  package Data
    extends Icon;
    constant Real k = 5;
  end Data;
  Real y = Data.k;
end IconOfAnotherKind;
