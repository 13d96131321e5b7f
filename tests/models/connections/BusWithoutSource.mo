// run:
// expect: exit 1
// expect: stderr has BusWithoutSource\.mo:17:\d+: error: 'bus.sped' is connected only to inputs
model BusWithoutSource
  connector In = input Real;
  connector Out = output Real;
  expandable connector Bus
  end Bus;
  block Both
    Out y = time;
    In u;
  end Both;
  Bus bus;
  Both both;
equation
  connect(both.y, bus.speed);
  connect(both.u, bus.sped);
end BusWithoutSource;
