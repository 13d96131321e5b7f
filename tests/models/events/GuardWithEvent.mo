// reference: closed form, h = (1 - t / 2)^2 until the tank is empty at 2; x = 1.1 - t
// run: --tstop 4 --tolerance 1e-8
// expect: h at 1 = 0.25 +- 1e-5
// expect: h at end = 0 +- 1e-6
// expect: root at 1 = 0.31622776602 +- 1e-6
// expect: root at end = 0 +- 0
// run: --tstop 4 --solver rk4
// expect: h at end = 0 +- 1e-6
model GuardWithEvent "A guard without noEvent still keeps a square root within its domain"
  Real h(start = 1, fixed = true);
  Real x(start = 1.1, fixed = true);
  Real root = if x > 0 then sqrt(x) else 0;
equation
  der(h) = if h > 0 then -sqrt(h) else 0;
  der(x) = -1;
end GuardWithEvent;
