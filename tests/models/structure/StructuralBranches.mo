// reference: by hand. The lag is there from 1 on, with an input of 2; the load draws from 1 to 2.
// run: --tstop 3 --interval 0.25 --tolerance 1e-8
// expect: supply.p.v at 0.5 = 12 +- 1e-9
// expect: supply.p.v at 1.5 = 9 +- 1e-9
// expect: supply.p.v at 2.5 = 12 +- 1e-9
// expect: lag.y at end = 1.729329434 +- 1e-6
// expect: ticks at end = 2 +- 0
// expect: mixed at 1.25 = 1 +- 0
// expect: mixed at 1.75 = 2 +- 0
// expect: mixed at 2.5 = 3 +- 0
connector Pin
  Real v;
  flow Real i;
end Pin;

model Branch
  parameter Real V = 0, R;
  Pin p;
equation
  p.v = V + R*p.i;
end Branch;

block Lag
  input Real u;
  output Real y(start = 0, fixed = true);
equation
  der(y) = u - y;
end Lag;

model StructuralBranches "A structural branch may hold any number of equations, a connect or a when"
  parameter Boolean wired = true;
  Branch supply(V = 12, R = 1), load(R = 3);
  dynamic Lag lag;
  Integer ticks(start = 0, fixed = true), mixed;
equation
  if isAdded(lag) then
    lag.u = 2;
  end if;
  if Chart.B.active and wired then
    connect(supply.p, load.p);
  end if;
  if Chart.B.active then
    when sample(0.1, 0.5) then
      ticks = pre(ticks) + 1;
    end when;
  else
    ticks = pre(ticks);
  end if;
  if time < 1.5 then
    mixed = 1;
  elseif Chart.B.active then
    mixed = 2;
  else
    mixed = 3;
  end if;
statechart
  state Chart extends State;
    State A(isInitial = true), B, C;
    transition A -> B guard time >= 1 action lag := new Lag(); add(lag); end transition;
    transition B -> C guard time >= 2 end transition;
  end Chart;
end StructuralBranches;
