// reference: closed form, v = t
// run: --tstop 1
// expect: v at end = 1 +- 1e-9
// expect: stderr lacks gap
model NoGuessOfRelation "a hint names none of the variables that minimo adds"
  Real v;
  Boolean moves = v > 0;
equation
  der(v) = 1;
end NoGuessOfRelation;
