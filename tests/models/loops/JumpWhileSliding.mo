// reference: closed form; the speed jumps from 0 to 2 at time 1, so x falls back to 0 at time 2
// run: --tstop 2
// expect: x at end = 0 +- 1e-6
// expect: speed at end = 2 +- 1e-9
model JumpWhileSliding "A loop leaves its triple root at an event that the sliding mode then reviews"
  Real x(start = 0, fixed = true), relay(start = 0.1, fixed = true), speed(start = 0);
  discrete Real head(start = 0, fixed = true);
equation
  speed^3 = head*(2 + relay);
  der(x) = 1 - speed;
  der(relay) = if relay > 0 then -1 else 1 + speed;
  when x > 1 then
    head = 4;
  end when;
end JumpWhileSliding;
