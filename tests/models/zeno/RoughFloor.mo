// reference: closed form. On average the floor bears the weight, so friction takes 1 from vx each
//   second: vx = 5 - t once the bounces have ended, until it stops.
// run: --tstop 10
// expect: vx at 3 = 2 +- 1e-3
// expect: vx at end = 0 +- 1e-5
model RoughFloor "Friction in the impact is friction in the contact"
  Real h(start = 0.2, fixed = true), v(start = 0, fixed = true), vx(start = 5, fixed = true);
equation
  der(h) = v;
  der(v) = -10;
  der(vx) = 0;
  when h <= 0 then
    reinit(v, -0.5*pre(v));
    reinit(vx, pre(vx) - sign(pre(vx))*min(abs(pre(vx)), -0.1*1.5*pre(v)));
  end when;
end RoughFloor;
