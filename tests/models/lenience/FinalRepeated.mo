// reference: closed form, read off the bindings
// run: FinalRepeated
// expect: y at end = 3 +- 1e-9
// expect: stderr has warning: .*'k' is final
// run: FinalRepeated --strict
// expect: exit 1
// expect: stderr has error: .*'k' is final
model FinalRepeated "A final parameter is given the value that it has"
  model Gain
    final parameter Real k = 3;
  end Gain;
  Gain gain(k = 3);
  Real y = gain.k;
end FinalRepeated;
