// reference: closed form; n = 6 exp(-t) in a volume of 2 + t, and the steady amount is 5
// run:
// expect: c at 0 = 3 +- 1e-9
// expect: c at end = 0.73575888 +- 1e-6
// expect: V at 0 = 2 +- 1e-9
// expect: steadyC at 0 = 2.5 +- 1e-9
model StartOfConcentration "An amount begins from its concentration, in a volume that is a state"
  Real V(start = 2);
  Real n, c(start = 3);
  Real steadyN, steadyC(start = 7);
initial equation
  der(steadyN) = 0;
equation
  der(V) = 1;
  der(n) = -n;
  c = n/V;
  der(steadyN) = 5 - steadyN;
  steadyC = steadyN/V;
end StartOfConcentration;
