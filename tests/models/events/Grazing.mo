// reference: closed form, h = 10 t - 5 t^2 is above the mark for 2 sqrt(2e-6) seconds
// run: --tstop 7 --interval 7 --tolerance 1e-10
// expect: timeAbove at end = 0.0028284271247 +- 1e-5
model Grazing "A crossing far shorter than the steps and the rows is foreseen from the gap's approach"
  Real h(start = 0, fixed = true);
  Real v(start = 10, fixed = true);
  Real timeAbove(start = 0, fixed = true);
equation
  der(h) = v;
  der(v) = -10;
  der(timeAbove) = if h > 4.99999 then 1 else 0;
end Grazing;
