// reference: closed form, h = (1 - (1 - p) t)^(1 / (1 - p)) until the tank is empty
// run: --tstop 4 --set p=0.1
// expect: h at 1 = 0.07742637 +- 1e-5
// expect: h at end = 0 +- 1e-9
// run: --tstop 4 --set p=0.3 --solver bdf
// expect: h at 1 = 0.17907361 +- 1e-4
// expect: h at end = 0 +- 1e-9
model RunsDryByAnyPower "The last steps before the level is zero are too short to advance the time"
  parameter Real p = 0.5;
  Real h(start = 1, fixed = true);
equation
  der(h) = if h > 0 then -h^p else 0;
end RunsDryByAnyPower;
