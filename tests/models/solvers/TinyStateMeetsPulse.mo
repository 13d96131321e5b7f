// reference: closed form; the window has the area 2e-12, and the smooth pulse 2e-15
// run: --tstop 10
// expect: window at end = 2e-12 +- 2e-15
// expect: smooth at 2 = 0 +- 2e-18
// expect: smooth at end = 2e-15 +- 2e-18
// run: --tstop 10 --solver ida
// expect: window at end = 2e-12 +- 2e-15
// expect: smooth at end = 2e-15 +- 2e-18
model TinyStateMeetsPulse "Two states are zero until a pulse comes, and stay tiny beside a third"
  Real s(start = 0, fixed = true), window(start = 0, fixed = true), smooth(start = 0, fixed = true);
equation
  der(s) = 1;
  der(window) = noEvent(if abs(s - 4.68) < 1e-3 then 1e-9 else 0);
  der(smooth) = 1e-12*(1 - tanh((s - 7.1)/1e-3)^2);
end TinyStateMeetsPulse;
