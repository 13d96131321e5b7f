model Ball "The smallest hybrid model: start-up time"
  parameter Real g = 9.8;
  Real h(start = 10, fixed = true);
  Real v(start = 0, fixed = true);
equation
  der(h) = v;
  der(v) = -g;
  when h <= 0 then
    reinit(v, -0.8*v);
  end when;
  annotation(experiment(StopTime = 10, Interval = 0.02, Tolerance = 1e-6));
end Ball;
