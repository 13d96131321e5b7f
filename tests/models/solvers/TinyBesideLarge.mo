// reference: closed form, q = 1e-9 cos(100 t), p = 1e-10 sin(70 t) / 70
// run: --tstop 1
// expect: q at end = 8.623189e-10 +- 1e-11
// expect: p at end = 1.105558e-12 +- 1e-14
// run: --tstop 1 --solver bdf
// expect: q at end = 8.623189e-10 +- 3e-11
// run: --tstop 1 --solver ida
// expect: q at end = 8.623189e-10 +- 3e-11
model TinyBesideLarge "a large state does not set the scale of tiny ones"
  Real q(start = 1e-9, fixed = true), i(start = 0, fixed = true);
  Real p(start = 0, fixed = true);
  Real T(start = 300, fixed = true);
equation
  der(q) = i;
  der(i) = -1e4 * q;
  der(p) = 1e-10 * cos(70 * time);
  der(T) = (290 - T) / 10;
end TinyBesideLarge;
