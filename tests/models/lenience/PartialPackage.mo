// reference: closed form, read off the bindings
// run: PartialPackage
// expect: y at end = 6 +- 1e-9
// expect: stderr has warning: .*which is partial
// run: PartialPackage --strict
// expect: exit 1
// expect: stderr has error: .*which is partial
model PartialPackage "A constant is taken from a partial package"
  partial package Data
    constant Real k = 6;
  end Data;
  Real y = Data.k;
end PartialPackage;
