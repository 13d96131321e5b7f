// reference: the difference equations by hand
// run: IntegratingStates.Timer
// expect: counting.x at 0.25 = 0.2 +- 1e-12
// expect: counting.x at 0.45 = 0.3 +- 1e-12
// expect: counting.x at 0.65 = 0 +- 1e-12
// expect: counting.x at 0.75 = 0.1 +- 1e-12
// run: IntegratingStates.Timer --set resets=false
// expect: counting.x at 0.55 = 0.3 +- 1e-12
// expect: counting.x at 0.65 = 0.4 +- 1e-12
// run: IntegratingStates.Shared
// expect: level at 0.35 = 0.6 +- 1e-12
// expect: level at 0.45 = 0.8 +- 1e-12
// expect: level at 0.55 = 0.7 +- 1e-12
// run: IntegratingStates.Shared --set 'method="ImplicitTrapezoid"'
// expect: level at 0.45 = 0.65 +- 1e-12
// expect: level at 0.55 = 0.55 +- 1e-12
// run: IntegratingStates.Shared --set 'method="ExplicitRungeKutta4"'
// expect: exit 4
// expect: stderr has "ExplicitRungeKutta4" in a partition that has a state machine
// run: IntegratingStates.Plant
// expect: x[1] at 0.25 = 0.2 +- 1e-12
// expect: x[1] at 0.45 = 0.27 +- 1e-12
// expect: x[2] at 0.45 = 0.135 +- 1e-12
package IntegratingStates "der() in the states of a state machine, and beside them"
  block Idle
  end Idle;

  model Timer
    parameter Boolean resets = true;
    block Counting
      output Real x(start = 0, fixed = true);
    equation
      der(x) = 1;
    end Counting;
    Counting counting;
    Idle waiting;
    Real now = sample(time, Clock(Clock(1, 10), "ImplicitEuler"));
  equation
    initialState(counting);
    transition(counting, waiting, counting.x > 0.25 and now < 0.5, immediate = false);
    transition(waiting, counting, now > 0.55, reset = resets);
  end Timer;

  model Shared
    parameter String method = "ExplicitEuler";
    block Flow
      parameter Real rate;
      outer output Real level;
    equation
      der(level) = rate;
    end Flow;
    inner Real level(start = 0);
    Flow filling(rate = 2), draining(rate = -1);
  equation
    initialState(filling);
    transition(filling, draining, sample(time, Clock(Clock(1, 10), method)) > 0.35);
  end Shared;

  model Plant "an immediate transition and a state read the result of the same tick's step"
    block Push
      outer output Real u;
    equation
      u = 1;
    end Push;
    block Brake
      outer output Real u;
      outer input Real x[2];
    equation
      u = -x[1];
    end Brake;
    inner Real u(start = 0), x[2](each start = 0);
    Push push;
    Brake brake;
  equation
    for i in 1:2 loop
      der(i*x[i]) = u;
    end for;
    initialState(push);
    transition(push, brake, x[1] > sample(0.25, Clock(Clock(1, 10), "ExplicitEuler")));
  end Plant;
end IntegratingStates;
