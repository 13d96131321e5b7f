// reference: closed form; the resistor ties the capacitor to the source, so i = der(sin(t))
// run: --tstop 1
// expect: u at end = 0.8414709848 +- 1e-9
// expect: i at end = 0.5403023059 +- 1e-9
model ZeroHeatedResistance "A resistance that depends on the temperature, but is zero at any"
  parameter Real R = 0, alpha = 0.004;
  Real temperature = 20 + time;
  Real resistance = R*(1 + alpha*temperature);
  Real u, i;
equation
  sin(time) - u = resistance*i;
  der(u) = i;
end ZeroHeatedResistance;
