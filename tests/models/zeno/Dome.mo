// reference: closed form, it leaves at the height (2 + v0^2 / 10) / 3 with v^2 = 10 y, and then keeps vx
// run: --tstop 2 --tolerance 1e-8
// expect: vx at end = 1.852025918 +- 1e-5
// expect: leftAt at end = 0.700000000 +- 1e-5
// expect: min r >= 0.999999
// run: --tstop 2
// expect: vx at end = 1.852025918 +- 1e-3
model Dome "A body that slides off a sphere leaves it where the reaction would have to pull"
  parameter Real e = 0.5;
  Real x(start = 0, fixed = true), y(start = 1, fixed = true);
  Real vx(start = 1, fixed = true), vy(start = 0, fixed = true);
  Real r = sqrt(x^2 + y^2), nx = x/r, ny = y/r;
  discrete Real leftAt(start = 0, fixed = true);
equation
  der(x) = vx;
  der(y) = vy;
  der(vx) = 0;
  der(vy) = -10;
  when r <= 1 then
    reinit(vx, pre(vx) - (1 + e)*(nx*pre(vx) + ny*pre(vy))*nx);
    reinit(vy, pre(vy) - (1 + e)*(nx*pre(vx) + ny*pre(vy))*ny);
  end when;
  when r > 1 then
    leftAt = y;
  end when;
end Dome;
