// run: --tstop 7 --interval 0.25 --tolerance 1e-8
// expect: line.late at 1.25 = 0 +- 1e-6
// expect: line.late at 2 is empty
// expect: line.late at 1.75 = 0.25 +- 1e-6
// expect: line.late at 3.25 = 1 +- 1e-6
// expect: line.late at 4 = 1.5 +- 1e-6
// expect: line.late at 5.25 = 0 +- 1e-6
// expect: line.late at end = 1.5 +- 1e-6
// expect: branch at 3 = 3 +- 1e-9
// expect: branch at 3.25 = 3 +- 1e-6
// expect: branch at 4 = 3.5 +- 1e-6
// reference: by hand. x counts the time for which its instance has been present.
model Line
  Real x(start = 0, fixed = true);
  Real late = delay(x, 0.5);
equation
  der(x) = 1;
end Line;

model DelayInInstance "A delay remembers a frozen input as standing still, and nothing of an earlier instance"
  dynamic Line line;
  Real branch;
equation
  if Script.Back.active then
    branch = delay(time, 0.5);
  else
    branch = 0;
  end if;
statechart
  state Script extends State;
    State Start(isInitial = true), On, Off, Back, Renewed;
    transition Start -> On guard time >= 1 action line := new Line(); add(line); end transition;
    transition On -> Off guard time >= 2 action remove(line); end transition;
    transition Off -> Back guard time >= 3 action add(line); end transition;
    transition Back -> Renewed guard time >= 5 action line := new Line(); add(line); end transition;
  end Script;
end DelayInInstance;
