// reference: by hand
// run: PartlyClocked.Elements
// expect: a[1] at 0.55 = 0.55 +- 1e-9
// expect: a[2] at 0.55 = 0.5 +- 1e-9
// expect: a[3] at 0.55 = 8.5 +- 1e-9
// expect: a[4] at 0.55 = 2.5 +- 1e-9
// expect: y at 0.55 = 9.05 +- 1e-9
// run: PartlyClocked.InLoop
// expect: total at 0.15 = 1 +- 1e-12
// expect: total at 0.55 = 3 +- 1e-12
// expect: some at 0.15 = 0.1 +- 1e-12
// expect: some at 0.55 = 3 +- 1e-12
// run: PartlyClocked.ComputedStart
// expect: y at 0 = 6 +- 1e-9
// expect: late at 0.2 = 6 +- 1e-9
// expect: late at 0.35 = 7 +- 1e-9
// expect: x at 0 = 6 +- 1e-9
// run: PartlyClocked.Equal
// expect: hit at 0.45 = 0 +- 0
// expect: hit at 0.55 = 1 +- 0
// expect: repeats at end = 6 +- 0
// expect: stderr lacks event
// run: PartlyClocked.Equal --strict
// expect: exit 1
// expect: stderr has cannot compare Reals
// run: PartlyClocked.EqualInContinuousTime
// expect: exit 1
// expect: stderr has can change only at events
package PartlyClocked "what is clocked is known only once the partitions are"
  model Elements
    Real a[4](start = {0, 0, 7, 2}, fixed = {true, false, false, true});
    Real y = a[1] + hold(a[3]);
  equation
    der(a[1]) = 1;
    a[2] = sample(a[1], Clock(1, 10));
    a[3] = previous(a[3]) + a[2];
    der(a[4]) = sample(1, Clock(Clock(1, 4), "ExplicitEuler"));
  end Elements;

  model InLoop
    Real x[3] = {1, 2, 3}*time, total, some;
    Clock c = Clock(1, 10);
    Integer n = if sample(time, c) > 0.25 then 3 else 1;
  algorithm
    total := 0;
    for i in 1:3 loop
      total := total + sample(x[i], c);
    end for;
    total := max(total, 1);
  algorithm
    some := 0;
    for i in 1:n loop
      some := some + sample(x[i]);
    end for;
  end InLoop;

  model ComputedStart
    parameter Real p(fixed = false);
    Real late(start = 2*p), y = hold(late), x;
  initial equation
    p^3 = 27;
    der(x) = 0;
  equation
    der(x) = y - x;
    when shiftSample(Clock(1, 10), 3) then
      late = previous(late) + 1;
    end when;
  end ComputedStart;

  model Equal
    Real u = min(sample(time, Clock(1, 10)), 0.5);
    Boolean hit = u == 0.5;
    Integer repeats(start = 0) = previous(repeats) + (if u == previous(u) then 1 else 0);
  end Equal;

  model EqualInContinuousTime
    Real u = sample(time, Clock(1, 10));
    Boolean hit = time == hold(u);
  end EqualInContinuousTime;
end PartlyClocked;
