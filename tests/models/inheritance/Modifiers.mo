// reference: closed form, x = x0 exp(-k t)
// run:
// expect: plain.x at end = 0.735758882 +- 1e-4
// expect: row[1].x at end = 1.103638324 +- 1e-4
// expect: row[2].x at end = 0.406005850 +- 1e-4
// run: --set plain.k=2 --set plain.x.start=1
// expect: plain.x at end = 0.135335283 +- 1e-4
model Modifiers "Outer modifiers win, and an array splits them unless they say each"
  model Decay
    parameter Real k = 5;
    Real x(start = 1, fixed = true);
  equation
    der(x) = -k * x;
  end Decay;
  model Slow
    extends Decay(k = 1, x(start = 2));
  end Slow;
  Slow plain;
  Slow row[2](k = {1, 2}, each x.start = 3);
end Modifiers;
