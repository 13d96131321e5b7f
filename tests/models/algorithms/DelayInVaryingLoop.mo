// reference: closed form; x[i] = i t, delayed by 0.1 i
// run: DelayInVaryingLoop.Selected
// expect: total at 0.4 = 0.3 +- 1e-6
// expect: total at end = 4.6 +- 1e-6
// expect: ticks at end = 5 +- 0
// run: DelayInVaryingLoop.Computed
// expect: exit 4
// expect: stderr has what a loop of varying range computes
package DelayInVaryingLoop
  model Selected
    parameter Real lag[3] = {0.1, 0.2, 0.3};
    Real x[3] = {1, 2, 3}*time, total;
    Integer n = if time > 0.5 then 3 else 1, ticks(start = 0, fixed = true);
  algorithm
    total := 0;
    for i in 1:n loop
      total := total + delay(x[i], lag[i], 1);
    end for;
  algorithm
    for i in 1:n loop
      if sample(0.15, 0.3) then
        ticks := ticks + 1;
      end if;
    end for;
  end Selected;

  model Computed
    Real total;
    Integer n = if time > 0.5 then 3 else 1;
  algorithm
    total := 0;
    for i in 1:n loop
      total := total + delay(time^i, 0.1);
    end for;
  end Computed;
end DelayInVaryingLoop;
