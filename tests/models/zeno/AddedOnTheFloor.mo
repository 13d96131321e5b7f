// reference: closed form, h = 5 s - 5 s^2 with s = t - 1, also after an impact from -10 m/s
// run: --tstop 1.5
// expect: b.h at end = 1.25 +- 1e-5
// run: --tstop 1.5 --set v0=-10
// expect: b.h at end = 1.25 +- 1e-5
model Ball
  parameter Real v0;
  Real h(start = 0, fixed = true), v(start = v0, fixed = true);
  event Boolean hit = h <= 0;
equation
  der(h) = v;
  der(v) = -10;
statechart
  state Flight extends State;
    State Flying(isInitial = true);
    transition Flying -> Flying event hit action v := -0.5*v; end transition;
  end Flight;
end Ball;

model AddedOnTheFloor "A ball that is added on the floor has an impact only if it moves into it"
  parameter Real v0 = 5;
  dynamic Ball b(v0 = v0);
statechart
  state Script extends State;
    State Waiting(isInitial = true), Done;
    transition Waiting -> Done guard time > 1 action b := new Ball(); add(b); end transition;
  end Script;
end AddedOnTheFloor;
