// reference: closed form; the count rises at 0.25, 0.5 and 0.75, so its integral is 1.5
// run:
// expect: passed at 0.6 = 2 +- 0
// expect: area at end = 1.5 +- 1e-6
model EventsInALoop
  parameter Real marks[:] = {0.25, 0.5, 0.75};
  Integer passed;
  Real area(start = 0, fixed = true);
algorithm
  passed := 0;
  for i in 1:size(marks, 1) loop
    if time < marks[i] then
      break;
    end if;
    passed := i;
  end for;
equation
  der(area) = passed;
end EventsInALoop;
