// reference: closed form. The output jumps between 15 and -15 whenever v reaches half of it, so v
// stays within 7.5 and reaches that.
// run: --tstop 20 --vars v --solver bdf --interval 0.001
// expect: max v <= 7.51
// expect: max v >= 7.4
// expect: min v >= -7.51
model UnrecordedJumps "a loop whose solution jumps, and which no column needs"
  Real v(start = 1, fixed = true);
  Real y(start = 15);
equation
  y = noEvent(max(-15, min(15, 15000 * (y / 2 - v))));
  0.0455 * der(v) = y - v;
end UnrecordedJumps;
