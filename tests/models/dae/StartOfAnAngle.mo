// reference: closed form; the energy stays -9.81 cos(1)
// run: --tstop 2 --tolerance 1e-9
// expect: phi at 0 = 1 +- 1e-9
// expect: energy at end = -5.30036562 +- 1e-5
model StartOfAnAngle "The only start value is that of a variable under no der()"
  Real phi(start = 1), x, y, vx, vy, F;
  Real energy = (vx^2 + vy^2) / 2 + 9.81 * y;
equation
  der(x) = vx;
  der(y) = vy;
  der(vx) = -F * x;
  der(vy) = -F * y - 9.81;
  x = sin(phi);
  y = -cos(phi);
end StartOfAnAngle;
