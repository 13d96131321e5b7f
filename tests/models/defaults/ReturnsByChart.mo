// reference: closed form, x = exp(abs(time - 150) - 150), and y = exp(time - 300) from 150 on
// run:
// expect: x at end = 1 +- 0.001
// expect: y at end = 1 +- 0.001
model ReturnsByChart "A linear decay is followed on, since a chart or a reinit may turn it round"
  Real x(start = 1, fixed = true), y(start = 0, fixed = true);
equation
  if C.Down.active then
    der(x) = -x;
  else
    der(x) = x;
  end if;
  der(y) = y;
  when time > 150 then
    reinit(y, x);
  end when;
statechart
  state C extends State;
    State Down(isInitial = true), Up;
    transition Down -> Up guard time > 150 end transition;
  end C;
  annotation(experiment(StopTime = 300));
end ReturnsByChart;
