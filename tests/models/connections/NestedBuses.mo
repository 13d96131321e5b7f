// reference: each signal arrives unchanged
// run:
// expect: display.speed at end = 3 +- 0
// expect: display.wheels[2] at end = 5 +- 0
// expect: heat at end = 7 +- 0
model NestedBuses "Signals find their way through expandable connectors, declared or not"
  connector In = input Real;
  connector Out = output Real;
  expandable connector Bus
  end Bus;
  expandable connector MainBus
    Real heat;
    Real unused;
  end MainBus;
  model Engine
    Bus bus;
    Sensors sensors;
  equation
    connect(sensors.speed, bus.speed);
    connect(sensors.wheels, bus.wheels);
  end Engine;
  block Sensors
    Out speed = 3*time, heat = 7*time;
    Out wheels[2] = {4, 5}*time;
  end Sensors;
  block Display
    In speed, wheels[2];
  end Display;
  Engine engine;
  Sensors cabin;
  Display display;
  Real heat = main.heat;
protected
  MainBus main;
equation
  connect(main.engine.speed, display.speed);
  connect(display.wheels[1], main.engine.wheels[1]);
  connect(display.wheels[2], main.engine.wheels[2]);
  connect(engine.bus, main.engine);
  connect(cabin.heat, main.heat);
end NestedBuses;
