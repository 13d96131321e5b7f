// reference: statics, it ends where both walls meet
// run: --tstop 10
// expect: x at end = 0 +- 1e-8
// expect: y at end = 0 +- 1e-8
// expect: vx at end = 0 +- 1e-7
// expect: min left >= -1e-6
// expect: min right >= -1e-6
// run: --tstop 10 --set slope=2 --set e=0
// expect: y at end = 0 +- 1e-8
// expect: min left >= -1e-6
// expect: min right >= -1e-6
// run: --tstop 10 --set slope=3 --set x0=0
// expect: y at end = 0 +- 1e-8
// expect: min right >= -1e-6
model Groove "Two contacts push on the same states"
  parameter Real slope = 0.7, e = 0.4, x0 = 0.3;
  parameter Real nx = slope/sqrt(1 + slope^2), ny = 1/sqrt(1 + slope^2);
  Real x(start = x0, fixed = true), y(start = 1, fixed = true);
  Real vx(start = 0, fixed = true), vy(start = 0, fixed = true);
  Real left = nx*x + ny*y, right = -nx*x + ny*y;
equation
  der(x) = vx;
  der(y) = vy;
  der(vx) = 0;
  der(vy) = -10;
  when left <= 0 then
    reinit(vx, pre(vx) - (1 + e)*(nx*pre(vx) + ny*pre(vy))*nx);
    reinit(vy, pre(vy) - (1 + e)*(nx*pre(vx) + ny*pre(vy))*ny);
  elsewhen right <= 0 then
    reinit(vx, pre(vx) + (1 + e)*(-nx*pre(vx) + ny*pre(vy))*nx);
    reinit(vy, pre(vy) - (1 + e)*(-nx*pre(vx) + ny*pre(vy))*ny);
  end when;
end Groove;
