// run: --tstop 4 --interval 0.5
// expect: entries at end = 2 +- 0
// expect: previous at end = 10 +- 0
// expect: raised at end = 1 +- 0
// expect: Chart.Over.active at end = 1 +- 0
// reference: by hand. B is entered at 1 and at 3.
model SeenByWhen "When-clauses and pre() see what actions have changed, and charts see terminal()"
  Integer level(start = 0);
  Boolean flag(start = false);
  Integer entries(start = 0, fixed = true), previous(start = -1, fixed = true);
  Integer raised(start = 0, fixed = true);
  event Boolean last = terminal();
equation
  when Chart.B.active then
    entries = pre(entries) + 1;
  end when;
  when change(level) then
    previous = pre(level);
  end when;
  when edge(flag) then
    raised = pre(raised) + 1;
  end when;
statechart
  state Chart extends State;
    State A(isInitial = true), B, Over;
    transition A -> B guard timeInState() >= 1 action level := level + 10; flag := true; end transition;
    transition B -> A guard timeInState() >= 1 and time < 3 end transition;
    transition B -> Over event last end transition;
  end Chart;
end SeenByWhen;
