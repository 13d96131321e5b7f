// reference: closed form, the bounces pile up at 3
// run: --tstop 5
// expect: exit 3
// expect: time at end = 3 +- 1e-2
// expect: min h >= -1e-6
// expect: stderr has JumpThatStays\.mo:\d+:.*Zeno.*does not vanish
model JumpThatStays "An impact that takes its toll however slow it is has no limit to rest in"
  Real h(start = 5, fixed = true), v(start = 0, fixed = true), spin(start = 10, fixed = true);
equation
  der(h) = v;
  der(v) = -10;
  der(spin) = 0;
  when h <= 0 then
    reinit(v, -0.5*pre(v));
    reinit(spin, 0.95*pre(spin));
  end when;
end JumpThatStays;
