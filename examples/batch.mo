// minimo simulate examples/batch.mo --plot batch.png
model Batch "A clocked state machine fills a tank, lets it settle and drains it"
  block Valves "A state that sets both valves"
    parameter Real fill = 0, drain = 0;
    outer output Real inlet, outlet;
  equation
    inlet = fill;
    outlet = drain;
  end Valves;

  parameter Real high = 0.9, low = 0.1 "Levels";
  parameter SIunits.Time pause = 5;
  Real level(start = 0, fixed = true);
  Real measured = sample(level, Clock(1, 2));
  inner Real inlet(start = 0), outlet(start = 0);
  Valves filling(fill = 1), settling, draining(drain = 1);
equation
  der(level) = 0.08*hold(inlet) - 0.2*hold(outlet)*level;
  initialState(filling);
  transition(filling, settling, measured >= high);
  transition(settling, draining, timeInState() >= pause);
  transition(draining, filling, measured <= low);
  annotation(
    experiment(StopTime = 60),
    Documentation(figures = {Figure(title = "Batch", plots = {Plot(curves = {Curve(y = level)})})}));
end Batch;
