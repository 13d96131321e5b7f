// reference: closed forms. Each dose falls to 1e-12 within ln(1e12) = 27.631021. The amplitude of
//   Ringing is exp(-t), and that of the daughter is exp(-t) - exp(-2 t).
// run: Doses --tstop 290
// expect: cleared at end = 3 +- 0
// expect: last at end = 227.631021 +- 1e-3
// run: Doses --tstop 290 --tolerance 1e-6 --solver bdf
// expect: cleared at end = 3 +- 0
// expect: last at end = 227.631021 +- 0.02
// run: Doses --tstop 290 --set limit=1e-24
// expect: last at end = 255.262042 +- 1e-3
// run: Ringing --tstop 1000
// expect: quiet at end = 27.631021 +- 1e-3
// run: Daughter --tstop 50
// expect: safe at end = 27.631021 +- 1e-3
model Doses "A relation sees a state that has decayed far below the tolerance"
  parameter Real limit = 1e-12;
  Real c(start = 1, fixed = true);
  Integer cleared(start = 0, fixed = true);
  discrete Real last(start = 0, fixed = true);
equation
  der(c) = -c;
  when sample(100, 100) then
    reinit(c, pre(c) + 1);
  end when;
  when c < limit then
    cleared = pre(cleared) + 1;
    last = time;
  end when;
end Doses;

model Ringing
  Real x(start = 1, fixed = true), y(start = 0, fixed = true);
  discrete Real quiet(start = 0, fixed = true);
equation
  der(x) = -x - 7*y;
  der(y) = -y + 7*x;
  when sqrt(x^2 + y^2) < 1e-12 then
    quiet = time;
  end when;
end Ringing;

model Daughter
  Real mother(start = 1, fixed = true), daughter(start = 0, fixed = true);
  discrete Real safe(start = 0, fixed = true);
equation
  der(mother) = -2*mother;
  der(daughter) = mother - daughter;
  when daughter < 1e-12 then
    safe = time;
  end when;
end Daughter;
