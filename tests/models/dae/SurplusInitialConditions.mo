// reference: closed form; b = 2*a = 2*exp(-t)
// run: --tstop 1 --tolerance 1e-8
// expect: b at end = 0.7357588823 +- 1e-6
// run: --set b.start=3
// expect: exit 3
// expect: stderr has SurplusInitialConditions\.mo:9:.*error: too many initial conditions
model SurplusInitialConditions "An initial condition too many is accepted only if it agrees"
  Real a(start = 1, fixed = true);
  Real b(start = 2, fixed = true);
equation
  der(a) = -a;
  b = 2*a;
end SurplusInitialConditions;
