// reference: Ohm's law: (5 - 0.7)/10 at the crest, and nothing at the trough; 2 t A through 3 Ohm above 1 V.
// run: --tstop 1 --interval 0.25
// expect: load.i at 0.25 = 0.43 +- 1e-05
// expect: diode.off at 0.25 = 0 +- 0
// expect: load.i at 0.75 = 0 +- 0.0001
// expect: diode.off at 0.75 = 1 +- 0
// expect: shunt.p.v at 1 = 7 +- 1e-09
// expect: stderr lacks warning
model HalfWave "A diode passes half of a sine; signals drive a current and a voltage"
  import Std.Electrical.*;
  SineVoltage source(V = 5, f = 1);
  Diode diode(Vknee = 0.7);
  Resistor load(R = 10), shunt(R = 3);
  SignalCurrent current(u = 2*time);
  SignalVoltage voltage(u = 1);
  Ground ground;
equation
  connect(source.p, diode.p);
  connect(diode.n, load.p);
  connect(load.n, ground.p);
  connect(source.n, ground.p);
  connect(current.p, ground.p);
  connect(current.n, shunt.p);
  connect(shunt.n, voltage.p);
  connect(voltage.n, ground.p);
end HalfWave;
