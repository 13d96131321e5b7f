// reference: closed form; the pressure is 1e-6 from its rest, so its rate is about -2e-11
// run: --tstop 1
// expect: p at end = 3e5 +- 1e-5
model RateAtRest "A rate that is only the rounding error of large terms is a solution"
  parameter Real w0 = 0.3, resistance = 1e12;
  Real p(start = 3e5 + 1e-6, fixed = true, nominal = 1e5);
equation
  p = 3e5 + resistance * ((w0 - 1e-7 * der(p))^2 - w0^2);
end RateAtRest;
