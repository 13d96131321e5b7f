// reference: Ohm's law, with 12 V behind 1 Ohm across one load after another, then all three.
// run: --tstop 5 --interval 0.5
// expect: supply.p.v at 0.5 = 6 +- 1e-9
// expect: supply.p.v at 1.5 = 8 +- 1e-9
// expect: supply.p.v at 2.5 = 10.285714286 +- 1e-8
// expect: supply.p.v at 3.5 = 4.5 +- 1e-9
// expect: supply.p.v at 4.5 = 12 +- 1e-9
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

model RewireBySubscript "The ends of connect and disconnect are picked at run time, and in loops"
  Branch supply(V = 12, R = 1), load[3](R = {1, 2, 6});
  Integer k(start = 0);
  event Boolean tick = sample(0, 1);
statechart
  state Chart extends State;
    State A(isInitial = true);
    transition A -> A event tick action
      if k >= 1 and k <= 3 then
        disconnect(load[k].p, supply.p);
      end if;
      k := k + 1;
      if k <= 3 then
        connect(supply.p, load[k].p);
        connect(load[k].p, supply.p);
      else
        for i in 1:3 loop
          if k == 4 then
            connect(supply.p, load[i].p);
          else
            disconnect(supply.p, load[i].p);
          end if;
        end for;
      end if;
    end transition;
  end Chart;
end RewireBySubscript;
