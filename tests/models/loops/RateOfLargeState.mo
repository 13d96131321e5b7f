// reference: closed form; r (1 + r^2) = 2 has the one real root r = 1
// run: --tstop 1
// expect: E at end = 1 +- 1e-6
model RateOfLargeState "A rate is solved for on its own scale, however large its state may be"
  Real E(start = 0, fixed = true, nominal = 1e9);
equation
  der(E)*(1 + der(E)^2) = 2;
end RateOfLargeState;
