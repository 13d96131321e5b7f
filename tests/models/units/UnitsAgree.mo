// reference: closed form, T = 20 + t
// run: --tstop 1
// expect: stderr lacks warning
// expect: celsius at 1 = 21 +- 1e-6
model UnitsAgree "Angles are numbers, degC is K, and a constant of one keeps its unit"
  constant Real unitTime(unit = "s") = 1;
  parameter Real r(unit = "m") = 2, w(unit = "rad/s") = 3;
  Real v(unit = "m/s") = w*r;
  Real ramp(unit = "1") = time/unitTime;
  constant Real unitMass(unit = "kg") = 1;
  Real momentum[2](each unit = "kg.m/s") = unitMass*(velocity + velocity);
  Real velocity[2](each unit = "m/s") = 3*{time, 2};
  Real kelvin(unit = "K", start = 293.15, fixed = true);
  Real celsius(unit = "degC") = kelvin - 273.15;
equation
  der(kelvin) = 1;
end UnitsAgree;
