// reference: closed form, the lift reaches the floor at 1, waits until 1.5 and then accelerates
// run: --tstop 2.5 --tolerance 1e-8
// expect: x at 1.4 = 1 +- 1e-6
// expect: x at end = 2 +- 1e-5
// expect: stderr lacks Zeno
model StopAndGo "A body that the model stops and later moves on has not sunk through anything"
  Real x(start = 0, fixed = true);
  Real v(start = 1, fixed = true);
equation
  der(x) = v;
  der(v) = if time > 1.5 then 2 else 0;
  when x >= 1 then
    reinit(v, 0);
  end when;
end StopAndGo;
