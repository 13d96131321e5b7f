// reference: closed form; a Gaussian pulse has the area sqrt(pi) times its width, and the ramp 0.5
// run: --solver bdf
// expect: v at end = 1.7724539 +- 0.002
// expect: w at end = 0.5 +- 0.001
// run: --solver bdf --max-step 2
// expect: v at end = 1.7724539 +- 0.002
// expect: w at end = 0.5 +- 0.001
model IntegrateAndDump "States that were very stiff rest for a while, and then meet a pulse and a ramp"
  Real v(start = 0, fixed = true, nominal = 1), w(start = 0, fixed = true, nominal = 1);
  Real dumping = if time < 1 then 1e12 else 0;
equation
  der(v) = 1e3*exp(-((time - 70)/1e-3)^2) - dumping*v;
  der(w) = max(0, time - 90)/100 - dumping*w;
  annotation(experiment(StopTime = 100));
end IntegrateAndDump;
