// minimo simulate examples/cascade.mo --plot cascade.png
model Cascade "A drive under a fast speed controller, and a slower position controller around it"
  parameter SIunits.Inertia J = 0.01;
  parameter SIunits.Torque load = 0.2, limit = 2 "Of the motor";
  parameter SIunits.Angle target = 1;
  parameter Real kPosition = 12, kSpeed = 0.6, kIntegral = 8;
  Clock fast = Clock(2, 1000) "Ticks every 2 ms";
  Clock slow = subSample(fast, 10);
  SIunits.Angle angle(start = 0, fixed = true);
  SIunits.AngularVelocity speed(start = 0, fixed = true), wanted, error;
  SIunits.Torque integral(start = 0), torque;
equation
  der(angle) = speed;
  J*der(speed) = hold(torque) - load;
  when slow then
    wanted = kPosition*(target - sample(angle));
  end when;
  when fast then
    error = superSample(wanted) - sample(speed);
    integral = previous(integral) + kIntegral*interval()*error;
    torque = max(-limit, min(limit, kSpeed*error + integral));
  end when;
  annotation(
    experiment(StopTime = 0.6),
    Documentation(figures = {Figure(title = "Cascade", plots = {
      Plot(curves = {Curve(y = angle)}),
      Plot(curves = {Curve(y = wanted), Curve(y = speed)}),
      Plot(curves = {Curve(y = torque)})})}));
end Cascade;
