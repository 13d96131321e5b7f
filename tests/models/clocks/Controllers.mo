// reference: the difference equations by hand. These are the cases of the examples in 16.1 and 16.7 to 16.11
// of the specification.
// run: Controllers.Descriptor
// expect: x[1] at 0.15 = 0.75 +- 1e-12
// expect: x[2] at 0.15 = 0.75 +- 1e-12
// expect: unclocked at 0.15 = 0.75 +- 1e-12
// run: Controllers.TwoRates
// expect: slow at 0.25 = 0.2 +- 1e-9
// expect: fast at 0.35 = 0.4 +- 1e-9
// expect: position at 0.4 = 0.08 +- 1e-6
// run: Controllers.EulerByHand
// expect: byHand at 0.35 = 1.542 +- 1e-12
// expect: byMethod at 0.35 = 1.542 +- 1e-12
// run: Controllers.DiscretizedPI
// expect: force at 0.05 = 2 +- 1e-12
// expect: force at 0.15 = 1.92 +- 1e-6
// run: Controllers.ByInterval
// expect: pi.y at 0.25 = 3.2 +- 1e-12
// run: Controllers.Mixed
// expect: inverse at 0.25 = 1.4 +- 1e-12
// expect: integral at 0.25 = 0.6 +- 1e-12
// expect: held at 0.25 = 2 +- 1e-12
// run: Controllers.MethodRemoved
// expect: exit 1
// expect: stderr has no solver method
// run: Controllers.Counters --tstop 2.5
// expect: seconds at 2.0005 = 2 +- 0
// expect: clockedSeconds at 2.0005 = 2 +- 0
package Controllers
  model Descriptor "equations that are not solved for the new state, and the same without clocks"
    parameter Real E[2, 2] = [2, 0; -1, 1];
    Real x[2](each start = 0), unclocked(start = 0, fixed = true);
  equation
    when Clock(1, 10) then
      E*x = [1, 0; 0, 0]*previous(x) + {1, 0}*sample(1);
    end when;
    when sample(0, 0.1) then
      unclocked = (pre(unclocked) + 1)/2;
    end when;
  end Descriptor;

  model TwoRates "two clocked partitions with implicit equations, and two continuous ones"
    Real slow(start = 0), measured, fast, position(start = 0, fixed = true), other(start = 1, fixed = true);
  equation
    measured = sample(time, Clock(2, 10));
    0 = slow - measured - previous(slow);
    0 = fast - 2*superSample(slow, 2);
    0 = der(position) - hold(fast);
    0 = der(other) + other;
  end TwoRates;

  model EulerByHand
    Real u = sample(3, Clock(1, 10)), byHand(start = 1), slope(start = 0);
    Real byMethod(start = 1, fixed = true);
    Boolean isFirst(start = true);
  equation
    when Clock() then
      isFirst = false;
      if previous(isFirst) then
        byHand = previous(byHand);
      else
        byHand = previous(byHand) + interval()*previous(slope);
      end if;
      slope = u - byHand;
    end when;
    der(byMethod) = sample(3, Clock(Clock(1, 10), solverMethod = "ExplicitEuler")) - byMethod;
  end EulerByHand;

  model DiscretizedPI
    Real speed(start = 0, fixed = true), error, integral(start = 0, fixed = true), u, force;
  equation
    error = 1 - sample(speed, Clock(Clock(1, 10), solverMethod = "ImplicitEuler"));
    der(integral) = error/0.5;
    u = 2*(error + integral);
    force = hold(u);
    der(speed) = force;
  end DiscretizedPI;

  model ByInterval
    block PI
      input Real u;
      output Real y;
      Real x(start = 0);
    protected
      Real step = interval(u);
    equation
      when Clock() then
        x = previous(x) + step/0.5*u;
        y = 2*(x + u);
      end when;
    end PI;
    PI pi(u = sample(1, Clock(0.1)));
  end ByInterval;

  model Mixed "der(), previous() and interval() in one partition"
    Clock c = Clock(Clock(0.1), solverMethod = "ImplicitEuler");
    Real wanted = sample(2, c), inverse(start = 1, fixed = true), integral(start = 0), y, held = hold(y);
  equation
    der(inverse) = wanted;
    integral = if firstTick() then 0 else previous(integral) + interval(wanted)/0.5*(wanted - sample(0.5));
    y = inverse + integral;
  end Mixed;

  model MethodRemoved
    Clock with = Clock(Clock(1, 10), "ImplicitTrapezoid"), without = Clock(with, "");
    Real x(start = 0, fixed = true);
  equation
    der(x) = sample(1, without);
  end MethodRemoved;

  model Counters "a clock and its sub-sampling, written with and without clocks"
    Integer ticks(start = 999, fixed = true), seconds(start = -1, fixed = true);
    Integer clockedSeconds(start = -1) = previous(clockedSeconds) + subSample(sample(1, Clock(1, 1000)), 1000);
    Boolean base = sample(0, 0.001), isSecond = base and ticks == 1000;
  equation
    when base then
      ticks = if pre(ticks) < 1000 then pre(ticks) + 1 else 1;
    end when;
    when isSecond then
      seconds = pre(seconds) + 1;
    end when;
  end Counters;
end Controllers;
