// reference: closed forms. The tip moves as 1e-9 (cos(t) - cos(40 t)), the last spring as
//   1e-12 cos(40 t), and the charge as 1e-19 sin(40 t).
// run: Driven --tstop 10 --tolerance 1e-7
// expect: tip.x at end = -3.1377519e-10 +- 2e-12
// run: Many --tstop 10 --tolerance 1e-7
// expect: x[50] at end = -5.2529634e-13 +- 1e-14
// run: Electron --tstop 10
// expect: q at end = -8.5091936e-20 +- 1e-23
model Driven "One class for a swing of a metre, and for one of a nanometre that it drives"
  model Oscillator
    parameter Real w, x0;
    input Real force;
    Real x(start = x0, fixed = true), v(start = 0, fixed = true);
  equation
    der(x) = v;
    der(v) = force - w^2*x;
  end Oscillator;
  Oscillator stage(w = 1, x0 = 1, force = 0), tip(w = 40, x0 = 0, force = 1599e-9*stage.x);
end Driven;

model Many "The elements of a long array are no field if nothing connects them"
  Real x[50](start = {if i < 50 then 1 else 1e-12 for i in 1:50}, each fixed = true);
  Real v[50](each start = 0, each fixed = true);
equation
  der(x) = v;
  der(v) = {-(if i < 50 then 1 else 1600)*x[i] for i in 1:50};
end Many;

model Electron
  Real q(start = 0, fixed = true), T(start = 300, fixed = true);
equation
  der(q) = 40e-19*cos(40*time);
  der(T) = (290 - T)/10;
end Electron;
