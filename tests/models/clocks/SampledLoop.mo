// reference: closed form. With u held, x(k+1) = x(k) + 0.1 * 5 * (1 - x(k)), so x(k) = 1 - 0.5^k.
// run: --tstop 0.5 --tolerance 1e-9
// expect: x at end = 0.96875 +- 1e-8
// expect: first at 0.05 = 1 +- 0
// expect: first at end = 0 +- 0
// expect: root at end = 2 +- 1e-9
// expect: v[12] at end = 72 +- 0
// expect: total at end = 468 +- 0
// expect: steps at end = 6 +- 0
// expect: p.b at end = 5 +- 0
model SampledLoop "a controller with a loop, arrays, a record and an algorithm"
  record Pair
    Real a(start = 0), b(start = 0);
  end Pair;
  Real x(start = 0, fixed = true), u, root(start = 1), v[12](each start = 0), steps(start = 0);
  Real total = sum(hold(v));
  Boolean first = firstTick(u);
  Pair p, q = previous(p);
equation
  der(x) = hold(u);
  when Clock() then
    u / 5 + sample(x, Clock(0.1)) = 1;
    root ^ 3 + root = 10;
    v = previous(v) + (1:12);
    p.a = q.a + 1;
    p.b = q.a;
  end when;
algorithm
  if interval(u) > 0 then
    steps := steps + 1;
  end if;
end SampledLoop;
