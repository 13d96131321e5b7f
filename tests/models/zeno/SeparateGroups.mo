// reference: closed form. Each block stops by 1.5 s, and its friction then cancels its pull. The
// relays of the pair slide with the means 0.2 and 0.4, whose product is 0.08, and the ball rests.
// run: --tstop 3
// expect: v[1] at end = 0 +- 1e-8
// expect: v[8] at end = 0 +- 1e-8
// expect: friction[1] at end = -0.0098999 +- 1e-6
// expect: friction[8] at end = -0.0791994 +- 1e-6
// expect: product at end = 0.08 +- 1e-6
// expect: h at end = 0 +- 1e-8
model SeparateGroups "surfaces that are measured together, though they act on different states"
  Real v[8](start = {i / 8 for i in 1:8}, each fixed = true);
  Real friction[8] = {if v[i] > 0 then 1 else -1 for i in 1:8};
  Real a(start = 0.3, fixed = true), b(start = 0.3, fixed = true);
  Real p = if a > 0 then 1 else -1, q = if b > 0 then 1 else -1;
  Real product = p * q;
  Real h(start = 1, fixed = true), w(start = 0, fixed = true);
equation
  for i in 1:8 loop
    der(v[i]) = 0.01 * i * cos(time) - friction[i];
  end for;
  der(a) = 0.2 - p;
  der(b) = 0.4 - q;
  der(h) = w;
  der(w) = -10 + sin(time);
  when h <= 0 then
    reinit(w, -0.5 * pre(w));
  end when;
end SeparateGroups;
