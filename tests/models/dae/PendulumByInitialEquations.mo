// reference: closed form; the energy stays what it is at the start
// run: --tstop 2 --tolerance 1e-9
// expect: level.energy at end = 0 +- 1e-5
// expect: kicked.energy at end = 22.19 +- 1e-5
model PendulumByInitialEquations "Initial equations guide the choice of states and of roots as start values do"
  model Pendulum
    parameter Real x0, y0, speed;
    Real x, y, vx, vy, F;
    Real energy = (vx^2 + vy^2) / 2 + 9.81 * y;
  initial equation
    x = x0;
    y = y0;
    vx = speed;
    vy = 0;
  equation
    der(x) = vx;
    der(y) = vy;
    der(vx) = -F * x;
    der(vy) = -F * y - 9.81;
    x^2 + y^2 = 1;
  end Pendulum;

  Pendulum level(x0 = 1, y0 = 0, speed = 0), kicked(x0 = 0, y0 = -1, speed = 8);
end PendulumByInitialEquations;
