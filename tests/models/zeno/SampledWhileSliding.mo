// reference: closed form. From 0.14 s on the heater gives 300 W on average, and the rooms 300 and 600 W.
// run: --tstop 10.5
// expect: held at end = 300 +- 1e-6
// expect: before at end = 300 +- 1e-6
// expect: rate at end = 0 +- 1e-9
// expect: level at end = 3 +- 0
// expect: total at end = 900 +- 1e-6
// expect: each_room[2] at end = 600 +- 1e-6
// expect: billed at end = 3000 +- 1e-5
// expect: logged at end = 300 +- 1e-6
// expect: T at end = 20 +- 1e-9
model SampledWhileSliding "When-clauses, algorithms, reinit and actions all read the mean"
  parameter Integer n = 2;
  Real T(start = 19, fixed = true), room[n](each start = 19, each fixed = true);
  Real P = if T < 20 then 1000 else 0;
  Real Q[n] = {if room[i] < 20 then 1000 else 0 for i in 1:n};
  Real billed(start = 0, fixed = true);
  discrete Real held, before, rate, total, each_room[n], logged(start = 0);
  Integer level;
equation
  100*der(T) = P - 20*(T - 5);
  100*der(room) = Q - {20*i*(room[i] - 5) for i in 1:n};
  der(billed) = 0;
  when sample(1, 1) then
    held = P;
    before = pre(P);
    rate = der(T);
    level = integer(P/100 + 0.5);
    each_room = Q;
    reinit(billed, pre(billed) + P);
  end when;
algorithm
  when {sample(2, 2), time > 3} then
    total := 0;
    for i in 1:n loop
      total := total + Q[i];
    end for;
  end when;
statechart
  state Logger extends State;
    State Waiting(isInitial = true), Done;
    transition Waiting -> Done guard time > 5.5 action logged := P; end transition;
  end Logger;
end SampledWhileSliding;
