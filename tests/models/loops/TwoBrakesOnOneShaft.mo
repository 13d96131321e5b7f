// reference: closed form; together the brakes hold 3, so from then on w = (t - 3)^2 / 2
// run: --tstop 5
// expect: w at 2.9 = 0 +- 1e-9
// expect: w at end = 2 +- 1e-4
model TwoBrakesOnOneShaft "One brake stays at its limit while the other still sticks"
  model Brake
    parameter Real limit;
    input Real acceleration;
    Real s(start = 0) "the torque while it sticks, and beyond the limit also the acceleration";
    Boolean slips = s > limit;
    Real torque = if slips then limit else s;
  equation
    acceleration = if slips then s - limit else 0;
  end Brake;
  Real w(start = 0, fixed = true);
  Brake first(limit = 1, acceleration = der(w)), second(limit = 2, acceleration = der(w));
equation
  der(w) = time - first.torque - second.torque;
end TwoBrakesOnOneShaft;
