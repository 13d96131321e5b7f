// reference: closed form, 1e-9 (0.25 - (0.2331 + 0.0002 + 0.01/2))
// run: --tstop 2e-8 --interval 1e-9 --tolerance 1e-8 --solver adams
// expect: area at 5e-9 = 1.17e-11 +- 5e-15
// run: --tstop 2e-8 --interval 1e-9 --tolerance 1e-8 --solver ida --set lag=0
// expect: area at 5e-9 = 1.19e-11 +- 5e-15
model ShortDelaysInARow "A step that has extrapolated the second delay is taken again when the first meets a kink"
  parameter Real lag = 2e-12;
  Real ramp = 1e-9*min(1, max(0, time/2e-8 - 0.1331)/0.01);
  Real back, outlet, area(start = 0, fixed = true, nominal = 1e-9);
equation
  (outlet, back) = spatialDistribution(0, ramp, -(time/2e-8)/0.1, false, {0, 1}, {0, 0});
  2e-8*der(area) = delay(delay(outlet, lag), lag);
end ShortDelaysInARow;
