// reference: closed form, the cart reaches the buffer at 1, is pressed on it from 1.5 and pulled
//   away from 2 on
// run: --tstop 1.4
// expect: stderr lacks Zeno
// run: --tstop 3 --tolerance 1e-8
// expect: x at 1.9 = 1 +- 1e-9
// expect: x at end = 0 +- 1e-5
// expect: stderr has note.*time 1\.5.*Zeno
model StopAndGo "A body that lies at a stop needs a reaction only once something presses it"
  Real x(start = 0, fixed = true);
  Real v(start = 1, fixed = true);
equation
  der(x) = v;
  der(v) = if time > 2 then -2 elseif time > 1.5 then 2 else 0;
  when x >= 1 then
    reinit(v, 0);
  end when;
end StopAndGo;
