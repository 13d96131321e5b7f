// reference: closed form, T = 10 t; the state U begins at its default of 0
// run:
// expect: T at end = 10 +- 1e-6
// expect: stderr has the start value of 'T' is only a guess
model StartIsOnlyAGuess
  Real U, T(start = 300);
equation
  U = 4 * T;
  der(U) = 40;
end StartIsOnlyAGuess;
