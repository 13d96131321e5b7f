model Servo "A motor under a sampled controller: the cost of a time event"
  parameter Real period = 1e-3;
  Real angle(start = 0, fixed = true), speed(start = 0, fixed = true), current(start = 0, fixed = true);
  discrete Real voltage(start = 0, fixed = true), integral(start = 0, fixed = true);
equation
  der(angle) = speed;
  0.01*der(speed) = 0.5*current - 0.02*speed - 0.1*sin(angle);
  0.005*der(current) = voltage - current - 0.5*speed;
  when sample(0, period) then
    integral = pre(integral) + period*(sin(time) - angle);
    voltage = max(-12, min(12, 20*(sin(time) - angle) + 30*integral - 0.5*speed));
  end when;
  annotation(experiment(StopTime = 20, Interval = 0.04, Tolerance = 1e-6));
end Servo;
