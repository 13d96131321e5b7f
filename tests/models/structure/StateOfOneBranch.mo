// run: --tstop 3 --interval 0.5
// expect: der(x) at 0.5 is empty
// expect: x at 0.5 = 1 +- 1e-9
// expect: der(x) at 1.5 = -1 +- 1e-9
// expect: x at 1.5 = 1.5 +- 1e-6
// expect: der(x) at 2.5 is empty
// expect: x at 2.5 = 5 +- 1e-9
// reference: by hand. x is 2 t, but from 1 to 2 it falls from the value that it had.
model StateOfOneBranch "A derivative has a column even if the first structure lacks it"
  Real x;
equation
  if Mode.Free.active then
    der(x) = -1;
  else
    x = 2*time;
  end if;
statechart
  state Mode extends State;
    State Led(isInitial = true), Free, LedAgain;
    transition Led -> Free guard time >= 1 end transition;
    transition Free -> LedAgain guard time >= 2 end transition;
  end Mode;
end StateOfOneBranch;
