// reference: by hand; each ball is there, and rolling.
// run: --tstop 1
// expect: count at end = 0 +- 0
// run: --tstop 1 --set n=3
// expect: count at end = 6 +- 0
model NoBalls "An array of dynamic components may be empty"
  parameter Integer n = 0;
  dynamic Ball b[n];
  Integer count = sum(if isAdded(b[i]) then 1 else 0 for i in 1:n) +
    sum(if b[i].Motion.Rolling.active then 1 else 0 for i in 1:n);
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action
      for i in 1:n loop
        b[i] := new Ball();
        add(b[i]);
      end for;
    end transition;
  end Chart;
end NoBalls;
