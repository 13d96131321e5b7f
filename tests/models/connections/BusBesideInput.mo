// reference: closed form, all three are in one connection set
// run: --strict
// expect: display.u at end = 2 +- 1e-12
model BusBesideInput "A signal gets its value through an input that an output feeds"
  expandable connector Bus
  end Bus;
  connector In = input Real;
  connector Out = output Real;
  block Ramp
    Out y = 2*time;
  end Ramp;
  block Sink
    In u;
  end Sink;
  Bus bus;
  Ramp ramp;
  Sink control, display;
equation
  connect(bus.setPoint, control.u);
  connect(ramp.y, control.u);
  connect(bus.setPoint, display.u);
end BusBesideInput;
