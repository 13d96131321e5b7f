// reference: closed form, v = cos(100 t) and i = -0.03 sin(100 t); 0.3 / 0.1 is just below 3 in
// doubles, where 0.3 * (1 / 0.1) is 3
// run: --tstop 20 --tolerance 1e-11
// expect: v at end = -0.3674595491 +- 1e-6
// expect: i at end = -0.0279011851 +- 1e-7
// expect: full at end = 20 +- 1e-6
// expect: count at end = 40 +- 1e-6
model QuotientsOfParameters "Specialised code keeps quotients exact"
  parameter Real C = 3e-4, L = 1 / 3, width = 0.1;
  Real v(start = 1, fixed = true), i(start = 0, fixed = true), j, k;
  Real level(start = 0.3, fixed = true), share, count(start = 0, fixed = true);
  parameter Real m = 49;
  Real x(start = 0, fixed = true), full(start = 0, fixed = true);
equation
  m * der(x) = noEvent(min(49, 100 + v));
  der(full) = noEvent(if der(x) >= 1 then 1 else 0);
  k = 2 * i;
  i + j - k = 0;
  C * der(v) = j;
  L * der(i) = -v;
  der(level) = 0;
  share = level / width;
  der(count) = noEvent(if share < 3 then 2 else 3);
end QuotientsOfParameters;
