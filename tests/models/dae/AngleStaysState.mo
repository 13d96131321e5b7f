// reference: closed form; phi = t, so v = der(cos(2*t)) = -2*sin(2*t)
// run: --tstop 1 --tolerance 1e-9 --stats
// expect: v at end = -1.8185948537 +- 1e-6
// expect: stderr has structures: +1\b
model AngleStaysState "The flux could be the state as well, but would lose its pivot twice in a turn"
  Real psi, v, angle, phi(start = 0);
equation
  psi = cos(angle);
  angle = 2*phi;
  v = der(psi);
  der(phi) = 1;
end AngleStaysState;
