model Steered "Parameters of every kind, for tests that set them during a run"
  parameter Real rate(min = -5) = 1;
  parameter Real gain = 2 * rate;
  parameter Real gains[2] = {gain, 10 * gain};
  parameter Real alarm = 100;
  parameter Real area = 4;
  parameter Real side = sqrt(area);
  parameter Integer size = 2;
  parameter Real period = 0.25;
  parameter String key = "b";
  parameter Boolean braking = false annotation(__minimo_key = key);
  Real x(start = 0, fixed = true);
  Real y[size] = gains;
  Real z = side;
  discrete Real rang(start = -1, fixed = true);
  Integer stops(start = 0, fixed = true);
  Integer ticks(start = 0, fixed = true);
equation
  der(x) = if braking then 0 else gain;
  when time >= alarm then
    rang = time;
  end when;
  when braking then
    stops = pre(stops) + 1;
  end when;
  when sample(0, period) then
    ticks = pre(ticks) + 1;
  end when;
  annotation(experiment(StopTime = 3));
end Steered;
