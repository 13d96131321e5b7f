// reference: by hand; down is set to 2 at 0.5, and falls by 1 a second
// run: --tstop 1 --tolerance 1e-8
// expect: down at end = 1.5 +- 1e-6
// expect: der(down) at end = -1 +- 1e-9
model ReinitThroughAlias "Two names for one state, with opposite signs, can each be reinitialised"
  Real up(start = 0, fixed = true), down;
equation
  up + down = 0;
  der(up) - der(down) = 2;
  when time > 0.25 then
    reinit(up, 7);
  end when;
  when time > 0.5 then
    reinit(down, 2);
  end when;
end ReinitThroughAlias;
