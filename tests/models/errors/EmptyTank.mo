// reference: closed form, h = (1 - t / 2)^2 is 0 at t = 2
// run: --tstop 3
// expect: exit 3
// expect: h at 1 = 0.25 +- 1e-5
// expect: stderr has take the root of max
model EmptyTank
  Real h(start = 1, fixed = true);
equation
  der(h) = -sqrt(h);
end EmptyTank;
