// reference: closed form. In every flight, and so in their limit, y = -9.81*(1 - exp(-t)).
// run: --tstop 3
// expect: y at end = -9.321589 +- 1e-3
// expect: stderr has :11:.*warning: .*reads der\(v\) as it would be without the contact
model FilteredAcceleration "A state that is driven by der(v) cannot see the reaction, and is told so"
  Real h(start = 1, fixed = true), v(start = 0, fixed = true), y(start = 0, fixed = true);
  Real a = der(v);
equation
  der(h) = v;
  der(v) = -9.81;
  der(y) = a - y;
  when h <= 0 then
    reinit(v, -0.5*pre(v));
  end when;
end FilteredAcceleration;
