// reference: closed form, s = 1.5 + 0.4 (1 - exp(-t) (cos(2 t) + sin(2 t)/2)).
// run: --tstop 2 --tolerance 1e-9
// expect: sensor.s at 1 = 1.89433438 +- 1e-06
// expect: sensor.v at 1 = 0.3345118292 +- 1e-06
// expect: sensor.s at 2 = 1.955868834 +- 1e-06
// expect: spring.f at 2 = 4.558688338 +- 1e-05
// expect: damper.f at 2 = -0.4096883202 +- 1e-05
// expect: stderr lacks warning
model Translational "A constant force pulls a damped mass on a spring"
  import Std.Translational.*;
  Fixed wall(s0 = 1);
  Spring spring(c = 10, s_rel0 = 0.5);
  Damper damper(d = 4);
  Mass mass(m = 2, s(start = 1.5, fixed = true), v(fixed = true));
  Force force(f = 4);
  Sensor sensor;
equation
  connect(wall.flange, spring.a);
  connect(wall.flange, damper.a);
  connect(spring.b, mass.flange);
  connect(damper.b, mass.flange);
  connect(force.flange, mass.flange);
  connect(sensor.flange, mass.flange);
end Translational;
