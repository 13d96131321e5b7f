// reference: closed form; it falls for 1 s, and its bounces end after 1 + 2*0.75/0.25 = 7 s
// run: --tstop 10
// expect: min h >= -1e-16
// expect: v at end = 0 +- 1e-16
// expect: stderr has pile up at time (7|6\.99)
model TinyBall "rests like any other, though it is tiny beside another state"
  Real h(start = 1e-12, fixed = true, nominal = 1e-12);
  Real v(start = 0, fixed = true, nominal = 1e-12);
  Real clock(start = 1, fixed = true);
equation
  der(clock) = 1;
  der(h) = v;
  der(v) = -2e-12;
  when h < 0 then
    reinit(v, -0.75*pre(v));
  end when;
end TinyBall;
