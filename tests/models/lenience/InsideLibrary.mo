// reference: closed form, 3 + 2 t
// run: -L ../../libraries
// expect: cells.x[2] at end = 5 +- 1e-6
// expect: stderr lacks warning
// run: -L ../../libraries --strict
// expect: exit 1
// expect: stderr has Careless\.mo:3:\d+: error
model InsideLibrary "The user cannot mend a library, so its breaches pass in silence"
  Careless.Cells cells;
end InsideLibrary;
