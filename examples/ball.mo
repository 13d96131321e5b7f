// minimo simulate examples/ball.mo --tstop 10
model Ball "A dropped ball that loses speed at each bounce"
  parameter Real g(unit = "m/s2") = 9.8 "Gravity";
  parameter Real e(unit = "1") = 0.8 "Share of its speed that the ball keeps";
  parameter Real h0(unit = "m") = 10 "Height of the drop";
  Real h(unit = "m", start = h0, fixed = true) "Height";
  Real v(unit = "m/s", start = 0, fixed = true) "Upward speed";
equation
  der(h) = v;
  der(v) = -g;
  when h <= 0 then
    reinit(v, -e * pre(v));
  end when;
  annotation(experiment(StopTime = 10));
end Ball;
