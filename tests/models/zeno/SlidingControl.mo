// reference: closed form. x + v = 0 from t = sqrt(3) - 1 on, where x = sqrt(3) - 1; then x decays as
//   exp(-t), and u = x.
// run: --tstop 3 --tolerance 1e-8
// expect: x at end = 0.075785026 +- 1e-6
// expect: u at end = 0.075785026 +- 1e-6
// expect: effort at end = 1 +- 1e-12
// expect: max turns <= 1
model SlidingControl "What follows from a sliding relation takes each side's value, and fires nothing"
  Real x(start = 1, fixed = true), v(start = 0, fixed = true);
  Boolean brakes = x + v > 0;
  Integer gear = if brakes then -1 else 1;
  Real u = gear, effort = u^2;
  Integer turns(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = u;
  when change(brakes) then
    turns = pre(turns) + 1;
  end when;
end SlidingControl;
