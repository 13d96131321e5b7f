// reference: closed form, a parabola for the instance that is made at 5
// run: --tstop 8 --interval 0.1
// expect: b.h at 3 = 0 +- 1e-9
// expect: b.h at 5.4 = 1.2 +- 1e-4
// expect: a.h at end = 0 +- 1e-9
// expect: b.h at end = 0 +- 1e-9
// expect: min a.h >= -1e-6
model Ball
  parameter Real h0 = 1;
  Real h(start = h0, fixed = true), v(start = 0, fixed = true);
equation
  der(h) = v;
  der(v) = -10;
  when h <= 0 then
    reinit(v, -0.5*pre(v));
  end when;
end Ball;

model RestingInstances "A contact lasts through changes of structure, but not into a new instance"
  dynamic Ball a, b;
statechart
  state Script extends State;
    State S0(isInitial = true), S1, S2, S3, S4;
    transition S0 -> S1 action a := new Ball(); add(a); end transition;
    transition S1 -> S2 guard time > 2 action b := new Ball(h0 = 0); add(b); end transition;
    transition S2 -> S3 guard time > 4 action remove(a); end transition;
    transition S3 -> S4 guard time > 5 action add(a); b := new Ball(h0 = 2); add(b); end transition;
  end Script;
end RestingInstances;
