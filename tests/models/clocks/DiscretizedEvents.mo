// reference: the difference equations by hand
// run: DiscretizedEvents.Sawtooth
// expect: x at 0.25 = 0.2 +- 1e-12
// expect: x at 0.35 = 0.05 +- 1e-12
// expect: x at 0.45 = 0.15 +- 1e-12
// expect: x at 0.65 = 0.1 +- 1e-12
// expect: resets at 0.65 = 2 +- 0
// run: DiscretizedEvents.Sawtooth --set 'method="ImplicitEuler"'
// expect: x at 0.65 = 0.1 +- 1e-12
// expect: resets at 0.65 = 2 +- 0
// run: DiscretizedEvents.Sawtooth --set 'method="External"'
// expect: x at 0.65 = 0.1 +- 1e-12
// expect: resets at 0.65 = 2 +- 0
// run: DiscretizedEvents.Sampled
// expect: every at 0.95 = 10 +- 0
// expect: late at 0.15 = 0 +- 0
// expect: late at 0.25 = 0.2 +- 1e-12
// expect: late at 0.45 = 0.4 +- 1e-12
// expect: late at 0.75 = 0.7 +- 1e-12
// expect: stderr lacks faster
// run: DiscretizedEvents.Sampled --set interval=0.04
// expect: stderr has faster than the clock
// run: DiscretizedEvents.Delayed
// expect: late[1] at 0.15 = 1 +- 1e-12
// expect: late[1] at 0.95 = 1.65 +- 1e-12
// expect: late[2] at 0.95 = 2.8 +- 1e-12
// expect: x at 0.35 = 0.7 +- 1e-12
// expect: x at 0.55 = 0.53 +- 1e-12
// run: DiscretizedEvents.Carried
// expect: right at 0.15 = 0.6 +- 1e-12
// expect: right at 0.95 = 0.65 +- 1e-12
// run: DiscretizedEvents.Carried --set speed=-4
// expect: left at 0.15 = 0.4 +- 1e-12
// expect: left at 0.95 = 2.3 +- 1e-12
// run: DiscretizedEvents.Ending
// expect: stderr has terminal\(\) is never true
// expect: y at end = 0 +- 0
// run: DiscretizedEvents.Stream
// expect: sink.h at 0.55 = 0.5 +- 1e-12
package DiscretizedEvents "the operators of continuous time in a partition that has a solver method"
  model Sawtooth
    parameter String method = "ExplicitRungeKutta4";
    Real x(start = 0, fixed = true);
    Integer resets(start = 0, fixed = true);
  equation
    der(x) = sample(1, Clock(Clock(1, 10), method));
    when x > 0.22 then
      reinit(x, pre(x) - 0.25);
      resets = pre(resets) + 1;
    end when;
  end Sawtooth;

  model Sampled
    parameter Real interval = 0.1;
    Real u = sample(time, Clock(Clock(1, 10), "ExplicitEuler"));
    Boolean trigger = sample(0, interval) and u >= 0;
    Integer every(start = 0, fixed = true);
    discrete Real late(start = 0, fixed = true);
  equation
    when trigger then
      every = pre(every) + 1;
    end when;
    when sample(0.15, 0.25) then
      late = u;
    end when;
  end Sampled;

  model Delayed
    Real u = sample(1 + time, Clock(Clock(1, 10), "ExplicitEuler"));
    Real late[2], x(start = 1, fixed = true);
  equation
    for i in 1:2 loop
      late[i] = delay(i*u, 0.25*i);
    end for;
    der(x) = -delay(x, 0.2) + (if u > 5 then 1 else 0);
  end Delayed;

  model Carried "a pipe that takes 0.25 s to pass"
    parameter Real speed = 4;
    Real u = sample(time, Clock(Clock(1, 10), "ExplicitEuler")), x(start = 0, fixed = true), left, right;
  equation
    der(x) = speed;
    (left, right) = spatialDistribution(u, 1 + 2*u, x, speed > 0, {0, 1}, {0, 1});
  end Carried;

  model Ending
    Real y = if terminal() then sample(time, Clock(1, 10)) else 0;
  end Ending;

  model Stream
    connector Port
      Real p;
      flow Real m;
      stream Real h;
    end Port;
    model Source
      Port port;
    equation
      port.m = -sample(1, Clock(1, 10));
      port.h = sample(time, Clock(1, 10));
    end Source;
    model Sink
      Port port;
      Real h = inStream(port.h);
    equation
      port.p = 1;
      port.h = 0;
    end Sink;
    Source source;
    Sink sink;
  equation
    connect(source.port, sink.port);
  end Stream;
end DiscretizedEvents;
