// reference: closed form from the closing at 1: v = 10 (1 - exp(-t) (cos(2 t) + sin(2 t)/2)).
// run: --tstop 3 --tolerance 1e-9
// expect: volts.y at 0.9 = 0 +- 1e-06
// expect: volts.y at 2 = 9.858359511 +- 0.0001
// expect: amperes.y at 2 = 1.672559146 +- 0.0001
// expect: volts.y at 3 = 11.39672085 +- 0.0001
// expect: stderr lacks warning
model Resonator "A switch puts a battery across a resistor, a coil and a capacitor in series"
  import Std.Electrical.*;
  ConstantVoltage battery(V = 10);
  Switch switch(Ron = 0.5, Goff = 1e-9, closed = time > 1);
  Resistor resistor(R = 1.5);
  Inductor coil(L = 1, i(fixed = true));
  Capacitor capacitor(C = 0.2, v(fixed = true));
  Ammeter amperes;
  Voltmeter volts;
  Ground ground;
equation
  connect(battery.p, switch.p);
  connect(switch.n, resistor.p);
  connect(resistor.n, coil.p);
  connect(coil.n, amperes.p);
  connect(amperes.n, capacitor.p);
  connect(capacitor.n, battery.n);
  connect(battery.n, ground.p);
  connect(volts.p, capacitor.p);
  connect(volts.n, capacitor.n);
end Resonator;
