// reference: closed form; x = t - 1
// run: --tstop 2 --stats
// expect: x at end = 1 +- 1e-9
// expect: stderr has structures: +1\b
model PreferredButSingular "A preference lapses where the variable would not always tell the state"
  Real x(start = -1, fixed = true), y(stateSelect = StateSelect.prefer) = x^2;
equation
  der(x) = 1;
end PreferredButSingular;
