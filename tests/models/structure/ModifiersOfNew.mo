// reference: by hand. Each x is its start plus its rate times its age.
// run: --tstop 3 --interval 0.25
// expect: c.x[1] at 0.5 = 11 +- 1e-6
// expect: c.x[2] at 0.5 = 21.5 +- 1e-6
// expect: c.sum at 0.5 = 42 +- 1e-9
// expect: c.y at 0.5 = 5 +- 0
// expect: c.x[1] at 1.5 = 7.5 +- 1e-6
// expect: c.x[2] at 1.5 = 7.5 +- 1e-6
// expect: c.sum at 1.5 = 113 +- 1e-9
// expect: c.y at 1.5 = -12 +- 1e-6
// expect: c.x[1] at 2.5 = 0.5 +- 1e-6
// expect: c.sum at 2.5 = 9 +- 1e-9
// expect: c.y at 2.5 = 1 +- 0
// expect: stderr lacks warning
record Pair
  Real a, b;
end Pair;

model Leaf
  parameter Real w = 0;
end Leaf;

model Cell
  parameter Integer n = 2;
  parameter Real rate[n] = ones(n);
  parameter Pair pair(a = 1, b = 2);
  parameter Boolean negates = false annotation(Evaluate = true);
  Leaf leaf[2];
  input Real u = 1;
  Real x[n], y;
  Real sum = pair.a + pair.b + leaf[1].w + leaf[2].w;
equation
  der(x) = rate;
  if negates then
    y = -u;
  else
    y = u;
  end if;
end Cell;

model ModifiersOfNew "Each kind of modifier holds for its own instance, and the next falls back on the declaration"
  dynamic Cell c(leaf(each w = 3));
statechart
  state Chart extends State;
    State A(isInitial = true), B, C, D;
    transition A -> B action
      c := new Cell(n = 2, rate = {2, 3}, x(start = {10, 20}, each fixed = true), pair = Pair(4, 8),
        leaf(w = {10, 20}), u = 5);
      add(c);
    end transition;
    transition B -> C guard time >= 1 action
      c := new Cell(x(each start = 7), pair.a = c.pair.b + 3, leaf(each w = 50), negates = true,
        u = c.x[1]);
      add(c);
    end transition;
    transition C -> D guard time >= 2 action c := new Cell(); add(c); end transition;
  end Chart;
end ModifiersOfNew;
