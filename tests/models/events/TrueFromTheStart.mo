// reference: specification 8.6; only initial() makes a when-clause act during initialisation
// run: --tstop 5
// expect: on at end = 0 +- 0
// expect: stderr has warning: this when-clause never acted, because 'T < 19' was true from the start
// expect: stderr lacks 'T > 21'|T < 30|time < 1|sin|h <= 0
// run: --tstop 5 --set T0=20
// expect: max on >= 1
// expect: stderr lacks warning
model TrueFromTheStart "Only a condition that is true throughout, and so never acts, gets a warning"
  parameter Real T0 = 15;
  Real T(start = T0, fixed = true);
  Boolean on(start = false, fixed = true), mild(start = false, fixed = true);
  Integer early(start = 0, fixed = true), waves(start = 0, fixed = true);
equation
  der(T) = (if on then 2 else 0) - 0.1*(T - 5);
  when T < 19 then
    on = true;
  elsewhen T > 21 then
    on = false;
  end when;
  when {initial(), T < 30} then
    mild = true;
  end when;
  when time < 1 then
    early = 1;
  end when;
  when sin(1.5*time + 1) > 0 then
    waves = pre(waves) + 1;
  end when;
end TrueFromTheStart;
