// reference: closed form, a pendulum from 60 degrees, whose period is 4 K(1/2) / sqrt(10) = 2.132324275
// run: --tstop 5.330810688 --tolerance 1e-8
// expect: x at end = -0.866025404 +- 1e-5
// expect: vx at end = 0 +- 1e-4
// expect: min energy >= -5.0001
// expect: max energy <= -4.9999
// expect: max r <= 1.000001
// expect: min r >= 0.999999
// expect: stderr has note.*Zeno
// run: --tstop 5.330810688 --solver rk4
// expect: x at end = -0.866025404 +- 1e-5
// run: --tstop 20 --set y0=0 --set x0=0.5
// expect: r at end = 1 +- 1e-8
// expect: max r <= 1.000001
// expect: max energy <= 1e-4
model Bowl "On a curved surface the reaction turns with the normal, and does no work"
  parameter Real x0 = sqrt(3)/2, y0 = -0.5, e = 0.5;
  Real x(start = x0, fixed = true), y(start = y0, fixed = true);
  Real vx(start = 0, fixed = true), vy(start = 0, fixed = true);
  Real r = sqrt(x^2 + y^2), nx = x/r, ny = y/r;
  Real energy = 10*y + (vx^2 + vy^2)/2;
equation
  der(x) = vx;
  der(y) = vy;
  der(vx) = 0;
  der(vy) = -10;
  when r >= 1 then
    reinit(vx, pre(vx) - (1 + e)*(nx*pre(vx) + ny*pre(vy))*nx);
    reinit(vy, pre(vy) - (1 + e)*(nx*pre(vx) + ny*pre(vy))*ny);
  end when;
end Bowl;
