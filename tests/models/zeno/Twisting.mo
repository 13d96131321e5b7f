// reference: closed form, the first swing takes 4 sqrt(2) / 3, and each next 1 / sqrt(3) of that
// run: --tstop 10
// expect: exit 3
// expect: time at end = 4.4614 +- 1e-2
// expect: stderr has Zeno
model Twisting "Two relays that drive one body into the point where their surfaces meet are coupled"
  Real x(start = 1, fixed = true), v(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = (if x > 0 then -2 else 2) + (if v > 0 then -1 else 1);
end Twisting;
