// reference: closed form, the fall takes pi / sqrt(8) = 1.1107
// run: --tstop 3
// expect: exit 3
// expect: stderr has 'v' grows without bound
// expect: time at end = 1.1107207345 +- 1e-3
model HeadOnFall "A body that falls into a point mass is not flung out on the other side"
  Real x(start = 1, fixed = true);
  Real v(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = -x / abs(x) ^ 3;
end HeadOnFall;
