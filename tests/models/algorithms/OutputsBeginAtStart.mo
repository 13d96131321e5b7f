// reference: specification 11.1.2; each run of the section begins at start, or at pre
// run:
// expect: x at end = 11 +- 0
// expect: v[2] at end = 7 +- 0
// expect: kept at 0.1 = 4 +- 0
// expect: kept at end = 9 +- 0
model OutputsBeginAtStart
  Real x(start = 10);
  Real v[2](each start = 7);
  Integer kept(start = 4, fixed = true);
algorithm
  x := x + 1;
  v[1] := time;
  if time > 0.3 and time < 0.6 then
    kept := 9;
  end if;
end OutputsBeginAtStart;
