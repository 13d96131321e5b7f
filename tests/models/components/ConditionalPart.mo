// reference: closed form; the heater adds 2 per second to the 1 of the sun
// run:
// expect: heat at end = 3 +- 1e-6
// run: --set heated=false
// expect: heat at end = 1 +- 1e-6
model ConditionalPart "A component that is absent takes its connects with it"
  connector Port
    Real T;
    flow Real Q;
  end Port;
  model Source
    parameter Real power;
    Port port;
  equation
    port.Q = -power;
  end Source;
  model Store
    Port port(T(start = 0, fixed = true));
  equation
    der(port.T) = port.Q;
  end Store;
  parameter Boolean heated = true;
  Source sun(power = 1);
  Source heater(power = 2) if heated;
  Store store;
  Real heat = store.port.T;
equation
  connect(sun.port, store.port);
  connect(heater.port, store.port);
end ConditionalPart;
