// run:
// expect: exit 1
// expect: stderr has BusInsideItself\.mo:12:\d+: error: an expandable connector comes to contain itself
model BusInsideItself
  connector Out = output Real;
  expandable connector Bus
  end Bus;
  Out y = time;
  Bus bus;
equation
  connect(y, bus.signal);
  connect(bus, bus.again);
end BusInsideItself;
