// run: Errors.NoHold
// expect: exit 1
// expect: stderr has reads the clocked 'u'
// expect: stderr has write hold\(u\)
// run: Errors.NoSample
// expect: exit 1
// expect: stderr has write sample\(x\)
// run: Errors.NoHoldBlock
// expect: exit 1
// expect: stderr has connects the clocked 'c.y' to the continuous-time 'p.u'
// run: Errors.TwoRates
// expect: exit 1
// expect: stderr has two clocks meet: 'Clock\(1, 3\)' needs ticks every 0.33+ s, but 'Clock\(1, 10\)'
// expect: stderr has ties 'b' to 'a'
// run: Errors.TwoRealClocks
// expect: exit 1
// expect: stderr has two clocks meet: 'Clock\(0.2\)' and 'Clock\(0.1\)'
// run: Errors.NoFactor
// expect: exit 1
// expect: stderr has no factor of subSample
// run: Errors.BetweenEvents
// expect: exit 1
// expect: stderr has between the ticks of an event clock
// run: Errors.BeforeStart
// expect: exit 1
// expect: stderr has before its base clock starts
// run: Errors.TwoMethods
// expect: exit 1
// expect: stderr has two solver methods
// run: Errors.LoopOfClocks
// expect: exit 1
// expect: stderr has not evaluated at the same ticks
// run: Errors.PreviousOfExpression
// expect: exit 1
// expect: stderr has 'previous' takes a variable
// run: Errors.Initial
// expect: exit 1
// expect: stderr has initial equation cannot use the clocked 'n'
// run: Errors.DerivativeOfSample
// expect: exit 1
// expect: stderr has has no derivative
// run: Errors.IntervalInContinuousTime
// expect: exit 1
// expect: stderr has continuous-time
// run: Errors.TooFewEquations
// expect: exit 1
// expect: stderr has 'b'
// run: Errors.Delayed
// expect: exit 1
// expect: stderr has write hold\(a\)
// run: Errors.ZeroInterval
// expect: exit 3
// expect: stderr has interval of this clock is 0
package Errors "what is wrong with clocks is said in the model's terms"
  model NoHold
    Real x(start = 0, fixed = true), e, u;
  equation
    e = 1 - sample(x, Clock(0.1));
    u = 2 * e;
    der(x) = u - x;
  end NoHold;

  model NoSample
    Real x(start = 0, fixed = true), sum(start = 0);
  equation
    der(x) = 1;
    when Clock(0.1) then
      sum = previous(sum) + x;
    end when;
  end NoSample;

  model NoHoldBlock
    connector In = input Real;
    connector Out = output Real;
    block Controller
      Out y = sample(time, Clock(0.1));
    end Controller;
    block Plant
      In u;
      Real x(start = 0, fixed = true);
    equation
      der(x) = u;
    end Plant;
    Controller c;
    Plant p;
  equation
    connect(c.y, p.u);
  end NoHoldBlock;

  model TwoRates
    Real a = sample(time, Clock(1, 10));
    Real b = sample(time, Clock(1, 3));
    Real c = a + b;
  end TwoRates;

  model TwoRealClocks
    Real a = sample(time, Clock(0.1));
    Real b = subSample(a, 2) + sample(time, Clock(0.2));
  end TwoRealClocks;

  model NoFactor
    Real a = sample(time, Clock(1, 10));
    Real b = subSample(a) + sample(time, Clock(1, 3));
  end NoFactor;

  model BetweenEvents
    Real a = sample(time, superSample(subSample(Clock(time > 0.5), 4), 5));
  end BetweenEvents;

  model BeforeStart
    Real a = sample(time, backSample(shiftSample(Clock(3, 10), 3), 4));
  end BeforeStart;

  model TwoMethods
    Real x, y, z;
  equation
    der(x) = -x + sample(1, Clock(Clock(1, 10), "ExplicitEuler"));
    der(y) = subSample(x, 2) + sample(1, Clock(Clock(2, 10), "ImplicitEuler"));
    der(z) = subSample(x, 4) + subSample(y);
  end TwoMethods;

  model LoopOfClocks
    Real a = superSample(b, 2) + sample(1, Clock(0.1));
    Real b = subSample(a, 2) / 2;
  end LoopOfClocks;

  model PreviousOfExpression
    Real a = previous(2 * a);
  end PreviousOfExpression;

  model Initial
    Real n = previous(n) + sample(1, Clock(0.1));
  initial equation
    n = 3;
  end Initial;

  model DerivativeOfSample
    Real a = sample(time, Clock(Clock(0.1), "ImplicitEuler"));
    Real b = der(a);
  end DerivativeOfSample;

  model IntervalInContinuousTime
    Real x(start = 0, fixed = true);
  equation
    der(x) = interval();
  end IntervalInContinuousTime;

  model TooFewEquations
    Real a, b;
  equation
    a + b = sample(time, Clock(0.1));
  end TooFewEquations;

  model Delayed
    Real a = sample(time, Clock(0.1));
    Real b = delay(a, 0.3);
  end Delayed;

  model ZeroInterval
    Integer n(start = 2);
  equation
    when Clock(n, 10) then
      n = previous(n) - 1;
    end when;
  end ZeroInterval;
end Errors;
