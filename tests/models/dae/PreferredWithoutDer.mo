// reference: closed form; T = 300 + 100*exp(-t/2) from the start value of T, and U = 2*T
// run: --tstop 2 --tolerance 1e-9
// expect: T at 0 = 400 +- 1e-9
// expect: T at end = 336.7879441 +- 1e-5
// expect: stderr has determines 'T'
model PreferredWithoutDer "The balance is written for the energy, but the temperature is the state"
  Real U, T(start = 400, stateSelect = StateSelect.prefer);
equation
  U = 2*T;
  der(U) = 300 - T;
end PreferredWithoutDer;
