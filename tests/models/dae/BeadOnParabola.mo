// reference: closed form. The energy is kept, so from the vertex at speed 1 it rises to 1/(2 g).
// run: --tstop 2 --interval 0.001 --tolerance 1e-9
// expect: max thrown.y >= 0.05096
// expect: max thrown.y <= 0.05097
// expect: lying.x at end = 0 +- 1e-12
model BeadOnParabola "y = x^2 always gives y, so no choice of states need divide by x"
  model Bead
    Real x(start = 0, fixed = true), y, vx, vy, force;
  equation
    y = x^2;
    der(x) = vx;
    der(y) = vy;
    der(vx) = -2*x*force;
    der(vy) = force - 9.81;
  end Bead;

  Bead thrown(vx(start = 1, fixed = true));
  Bead lying;
end BeadOnParabola;
