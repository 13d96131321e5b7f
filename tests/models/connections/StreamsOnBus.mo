// reference: by hand. Flows of 1 and 3 with the enthalpies 10 and 50 mix to 40.
// run:
// expect: mixed at end = 40 +- 1e-9
// expect: drain.tank.port.m at end = 4 +- 1e-12
model StreamsOnBus "a stream connector passes through expandable connectors, declared there or not"
  connector Port
    Real p;
    flow Real m;
    stream Real h;
  end Port;
  expandable connector Bus
  end Bus;
  expandable connector DeclaredBus
    Port pipe;
  end DeclaredBus;
  model Pump
    parameter Real m, h;
    Port port;
  equation
    port.m = -m;
    port.h = h;
  end Pump;
  model Supply
    parameter Real m, h;
    Pump pump(m = m, h = h);
    Bus bus;
  equation
    connect(pump.port, bus.pipe);
  end Supply;
  model Tank
    Port port;
  equation
    port.p = 1;
    port.h = 0;
  end Tank;
  model Drain
    Tank tank;
    DeclaredBus bus;
  equation
    connect(bus.pipe, tank.port);
  end Drain;
  Supply cold(m = 1, h = 10), hot(m = 3, h = 50);
  Drain drain;
  Real mixed = inStream(drain.tank.port.h);
equation
  connect(cold.bus, drain.bus);
  connect(hot.bus, drain.bus);
end StreamsOnBus;
