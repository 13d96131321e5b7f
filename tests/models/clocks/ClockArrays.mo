// reference: counted by hand
// run: --tstop 2.5
// expect: y[1] at end = 4 +- 0
// expect: y[2] at end = 4.8 +- 1e-15
// expect: chosen at end = 1.6 +- 0
// expect: n at end = 3 +- 0
// expect: stderr has once a second
model ClockArrays "the elements of an array have clocks of their own, and a default clock is announced"
  parameter Integer f = 2;
  Clock c[2] = {Clock(1), Clock(4, 5)};
  Real u[2], y[2];
  Real chosen = sample(time, if f > 0 then subSample(c[2], f) else c[1]);
  Integer n(start = 0) = previous(n) + 1;
equation
  for i in 1:2 loop
    u[i] = sample(time, c[i]);
  end for;
  for i in 1:2 loop
    y[i] = 2 * u[i];
  end for;
end ClockArrays;
