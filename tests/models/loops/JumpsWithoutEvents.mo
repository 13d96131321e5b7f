// reference: closed form; y + y^3 = 2 or -2 gives y = 1 or -1, so the integral is a triangle wave
// run: --tstop 20.25
// expect: area at end = 0.25 +- 5e-3
// expect: shown at end = 1 +- 1e-9
model JumpsWithoutEvents "No step is short enough for a jump, and the run still goes on"
  Real u = noEvent(if sin(6.283185307179586*time) >= 0 then 2 else -2);
  Real y, shown, area(start = 0, fixed = true);
equation
  y + y^3 = u;
  shown + shown^5 = u;
  der(area) = y;
end JumpsWithoutEvents;
