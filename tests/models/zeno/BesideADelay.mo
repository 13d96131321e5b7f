// reference: closed form; the ball rests on a floor that rises at 0.02 m/s
// run: --tstop 3e4 --tolerance 1e-8
// expect: h at end = 600 +- 1e-4
// expect: der(v) at end = 0 +- 1e-10
model BesideADelay "A delay that the contact does not read leaves its forces exact"
  Real h(start = 1000, fixed = true), v(start = 0.02, fixed = true);
  Real echo = delay(sin(time/3000), 3000);
equation
  der(h) = v;
  der(v) = -1e-4;
  when h <= 0.02*time then
    reinit(v, 0.02 - 0.3*(pre(v) - 0.02));
  end when;
end BesideADelay;
