// reference: closed form, T = sqrt(100 t); the state U begins at its default of 0
// run:
// expect: T at end = 10 +- 1e-6
// expect: stderr has the start value of 'T' is only a guess
model StartIsOnlyAGuess
  Real U, T(start = 300);
equation
  T = sqrt(U);
  der(U) = 100;
end StartIsOnlyAGuess;
