// reference: closed form. x = sin(t), and before the start it counts as 0.
// run: --tstop 2 --tolerance 1e-8
// expect: fixed at 0.3 = 0 +- 1e-12
// expect: fixed at end = 0.0707372017 +- 1e-6
// expect: varying at 0.2 = 0 +- 1e-12
// expect: varying at end = 0.2407489458 +- 1e-6
// expect: total at end = 0.9974949866 +- 1e-6
model OfDelay "der(delay(x, T)) is zero until T has passed, and then (1 - der(T))*der(x) of then"
  Real x = sin(time);
  Real fixed = der(delay(x, 0.5));
  Real varying = der(delay(x, 0.5 + 0.1*time, 1));
  Real total(start = 0, fixed = true);
equation
  der(total) = fixed;
end OfDelay;
