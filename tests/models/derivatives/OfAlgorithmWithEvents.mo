// reference: closed form. y = t^2 until 1, and then 2*t - 1 + n, where n counts the times 0.5 and 1.5.
// run: --tstop 2 --tolerance 1e-8
// expect: slope at 0.75 = 1.5 +- 1e-6
// expect: slope at end = 2 +- 1e-6
// expect: y at end = 5 +- 1e-6
// expect: n at end = 2 +- 0
// expect: current at 0.25 = 6 +- 1e-6
// expect: current at end = 18 +- 1e-6
model OfAlgorithmWithEvents "Written as der(y), and needed by a constraint"
  Real x(start = 0, fixed = true), y, z[2];
  Integer n(start = 0, fixed = true);
  Real slope = der(y);
  Real charge = 3*z[2];
  Real current = der(charge);
equation
  der(x) = 1;
algorithm
  when {x > 0.5, time > 1.5} then
    n := pre(n) + 1;
  end when;
  if x < 1 then
    y := x^2;
  else
    y := 2*x - 1 + n;
  end if;
  for i in 1:2 loop
    z[i] := i*x + (if x > 0.3*i then x^i else 0);
  end for;
end OfAlgorithmWithEvents;
