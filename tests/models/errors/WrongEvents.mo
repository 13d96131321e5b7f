// Each model misuses a when-clause or an operator of time in one way.
// run: NegativeDelay
// expect: exit 1
// expect: stderr has delay -1 is negative
// run: VaryingDelay
// expect: exit 1
// expect: stderr has not a parameter expression needs a limit
// run: SampleBackwards
// expect: exit 1
// expect: stderr has interval of 'sample' must be positive
// run: ReinitAsValue
// expect: exit 1
// expect: stderr has 'reinit' has no value
// run: ReinitOfInteger
// expect: exit 1
// expect: stderr has reinit restarts a Real state, but 'n'
// run: VaryingLevel
// expect: exit 1
// expect: stderr has level of assert must be a parameter expression
// run: RealCondition
// expect: exit 1
// expect: stderr has condition of a when-clause must be a Boolean
// run: ContinuousCondition
// expect: exit 1
// expect: stderr has must change only at events
// run: NestedWhen
// expect: exit 1
// expect: stderr has when-equation cannot stand in
// run: ImplicitInWhen
// expect: exit 1
// expect: stderr has left side must be the variable
// run: ParameterInWhen
// expect: exit 1
// expect: stderr has cannot change 'p', which is no unknown
// run: VaryingTarget
// expect: exit 1
// expect: stderr has subscripts of 'x.*' must be parameter expressions
// run: UnevenPipe
// expect: exit 1
// expect: stderr has as many initialValues as initialPoints
// run: SlopeOfSwitch
// expect: exit 4
// expect: stderr has 'x', which this algorithm computes
// run: TwiceConstrained
// expect: exit 1
// expect: stderr has constrains the states in a way that other equations do already

model NegativeDelay
  Real x = delay(time, -1);
end NegativeDelay;

model VaryingDelay
  Real x = delay(time, time/2);
end VaryingDelay;

model SampleBackwards
  Boolean b = sample(0, -1);
end SampleBackwards;

model ReinitAsValue
  Real x = reinit(x, 1);
end ReinitAsValue;

model ReinitOfInteger
  Integer n = 1;
equation
  when time > 0.5 then
    reinit(n, 2);
  end when;
end ReinitOfInteger;

model VaryingLevel
equation
  assert(time < 2, "late", if time > 0.5 then AssertionLevel.error else AssertionLevel.warning);
end VaryingLevel;

model RealCondition
  Real x;
equation
  when time then
    x = 1;
  end when;
end RealCondition;

model ContinuousCondition
  Real x;
equation
  when noEvent(time > 0.5) then
    x = 1;
  end when;
end ContinuousCondition;

model NestedWhen
  Real x;
equation
  when time > 0.1 then
    when time > 0.2 then
      x = 1;
    end when;
  end when;
end NestedWhen;

model ImplicitInWhen
  Real x;
equation
  when time > 0.5 then
    2*x = 1;
  end when;
end ImplicitInWhen;

model ParameterInWhen
  parameter Real p = 1;
equation
  when time > 0.5 then
    p = 2;
  end when;
end ParameterInWhen;

model VaryingTarget
  Integer k = if time > 0.2 then 2 else 1;
  Real x[2];
equation
  when time > 0.5 then
    x[k] = 1;
  end when;
end VaryingTarget;

model UnevenPipe
  Real a, b;
equation
  (a, b) = spatialDistribution(0, 1, time, true, {0, 1}, {1, 2, 3});
end UnevenPipe;

model SlopeOfSwitch
  impure function draw
    output Real r;
  external "C" r = drand48();
  end draw;
  Real x, y = der(x);
  discrete Real gain(start = 1, fixed = true);
algorithm
  when time > 0.5 then
    gain := draw();
  end when;
  x := gain*time;
end SlopeOfSwitch;

model TwiceConstrained
  Real x, y, f, g;
equation
  der(x) = f;
  der(y) = g;
  x + y = time;
  2*x + 2*y = 2*time;
end TwiceConstrained;
