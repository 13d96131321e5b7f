// reference: by hand; at 0.5 s, the second cell's counts are still those of the start
// run: --tstop 1
// expect: seen[1] at end = 3 +- 0
// expect: seen[2] at end = 4 +- 0
model PreOfChosenArray "pre() of an array in a component that a variable chooses"
  model Cell
    Integer count[2](each fixed = true);
  equation
    when time > 0.5 then
      count = {0, 0};
    end when;
  end Cell;
  Cell cells[2](count(start = {{1, 2}, {3, 4}}));
  Integer chosen = if time > 0.25 then 2 else 1;
  Integer seen[2](each start = 0, each fixed = true);
equation
  when time > 0.5 then
    seen = pre(cells[chosen].count);
  end when;
end PreOfChosenArray;
