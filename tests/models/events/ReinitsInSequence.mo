// reference: by hand. At 1, 2 and 3 each state gets one or both of its clauses, in the written order
// run: --tstop 3.5
// expect: added at 2.5 = 250 +- 1e-9
// expect: throughVariable at 2.5 = 250 +- 1e-9
// expect: throughAlgebraic at 2.5 = 250 +- 1e-9
// expect: resetLast at 2.5 = 0 +- 1e-9
// expect: resetFirst at 2.5 = 100 +- 1e-9
// expect: thrice at 2.5 = 10 +- 1e-9
// expect: witness at 2.5 = 100 +- 1e-9
// expect: count at end = 4 +- 0
// expect: a at 2.5 = 2 +- 1e-9
// expect: b at 2.5 = 1 +- 1e-9
// expect: level at end = 0.75 +- 1e-6
model ReinitsInSequence "When-clauses that reinitialise one state at one instant act one after the other"
  model Store
    Real x(start = 0, fixed = true);
  equation
    der(x) = 0;
  end Store;
  Store s[7];
  Real added = s[1].x, throughVariable = s[2].x, throughAlgebraic = s[3].x, resetLast = s[4].x;
  Real resetFirst = s[5].x, thrice = s[6].x, witness = s[7].x;
  Real twice = 2*s[3].x, negated = -s[1].x;
  Real a(start = 1, fixed = true), b(start = 2, fixed = true), level(start = 0, fixed = true);
  discrete Real after(start = 0, fixed = true);
  Integer often(start = 0, fixed = true), seldom(start = 0, fixed = true), count = often + seldom;
equation
  der(a) = 0;
  der(b) = 0;
  der(level) = 1;
  when sample(2, 2) then
    reinit(resetFirst, 0);
    reinit(a, pre(b));
  end when;
  when sample(1, 1) then
    often = pre(often) + 1;
    reinit(added, pre(added) + 100);
    reinit(throughVariable, throughVariable + 100);
    reinit(throughAlgebraic, throughAlgebraic + 100);
    reinit(resetLast, resetLast + 100);
    reinit(resetFirst, resetFirst + 100);
    reinit(thrice, pre(thrice) + 1);
  end when;
  when sample(2, 2) then
    seldom = pre(seldom) + 1;
    after = pre(throughVariable) + 50;
    reinit(negated, pre(negated) - 50);
    reinit(throughVariable, after);
    reinit(throughAlgebraic, pre(twice)/2 + 50);
    reinit(resetLast, 0);
    reinit(thrice, 3*pre(thrice));
  end when;
  when time >= 2 then
    reinit(thrice, pre(thrice) + 4);
  end when;
  when time >= 2 then // These share no state with another clause, so they see the values before.
    reinit(witness, pre(added));
    reinit(b, pre(a));
  end when;
  when level > 3 then // The first of these two makes the condition of the second false again.
    reinit(level, pre(level) - 2);
  end when;
  when level > 3 then
    reinit(level, pre(level)/4);
  end when;
end ReinitsInSequence;
