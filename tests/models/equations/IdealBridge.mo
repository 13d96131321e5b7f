// reference: closed form, the load sees |10 sin(10 t)| through the divider 9 / (9 + 1)
// run: --tstop 1
// expect: load at 0.1 = 7.5732388633 +- 1e-8
// expect: load at 0.5 = 8.6303184720 +- 1e-8
// expect: min load >= -1e-8
model IdealBridge "Four ideal diodes switch together, through combinations that are singular"
  model Diode
    Real v, i, s;
    Boolean off(start = true);
  equation
    off = s < 0;
    v = if off then s else 0;
    i = if off then 0 else s;
  end Diode;
  Diode d[4];
  Real a, b "the source's terminals";
  Real load, current;
equation
  a - b = 10 * sin(10 * time) - current;
  d.v = {a - load, b - load, -a, -b};
  current = d[1].i - d[3].i;
  current = d[4].i - d[2].i;
  load = 9 * (d[1].i + d[2].i);
end IdealBridge;
