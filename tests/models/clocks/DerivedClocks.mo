// reference: counted by hand. These are the cases of the examples in 16.2 to 16.5 of the specification.
// run: DerivedClocks.Rational --tstop 1.25
// expect: third.first at end = 0.1 +- 1e-12
// expect: third.count at end = 4 +- 0
// expect: late.first at end = 0.9 +- 1e-12
// expect: late.count at end = 2 +- 0
// expect: back.first at end = 0.3 +- 1e-12
// expect: back.count at end = 4 +- 0
// expect: twoThirds.first at end = 0.2 +- 1e-12
// expect: backThird.first at end = 0.1 +- 1e-12
// expect: backThird.step at end = 0.3 +- 1e-12
// expect: slow.count at end = 2 +- 0
// run: DerivedClocks.Events --tstop 6.5
// expect: base.step at 0.5 = 0.1 +- 0
// expect: base.count at end = 7 +- 0
// expect: halved.count at end = 4 +- 0
// expect: halved.step at end = 2 +- 1e-6
// expect: late.first at end = 3 +- 1e-6
// expect: back.first at end = 1 +- 1e-6
// run: DerivedClocks.Events --set faster=3
// expect: exit 1
// expect: stderr has event
// run: DerivedClocks.Events --set resolution=2
// expect: exit 1
// expect: stderr has event
// run: DerivedClocks.Chosen --set f=2
// expect: probe.step at end = 0.2 +- 1e-12
// run: DerivedClocks.Chosen --set f=-4
// expect: probe.step at end = 0.025 +- 1e-12
// run: DerivedClocks.Chosen
// expect: probe.step at end = 0.1 +- 1e-12
// run: DerivedClocks.Inferred
// expect: slow at 0.35 = 0.2 +- 1e-12
// expect: byParameter at 0.55 = 0.3 +- 1e-12
// expect: once at 0.6 = 1 +- 0
// expect: twice at 0.6 = 1.5 +- 1e-12
// run: DerivedClocks.VaryingFactor
// expect: exit 1
// expect: stderr has parameter
// run: DerivedClocks.Earlier
// expect: vector[2] at 0.25 = 0.2 +- 1e-12
// expect: element at 0.25 = 0.2 +- 1e-12
// expect: field at 0.25 = 0.3 +- 1e-12
// expect: field at 0.05 = 7 +- 0
// run: DerivedClocks.PreviousOfModel
// expect: exit 1
// expect: stderr has but is Probe
// run: DerivedClocks.ParameterClock
// expect: exit 1
// expect: stderr has Clock
// run: DerivedClocks.Printing --tstop 0.25
// expect: stderr has (?s)tick at 0:.*tick at 0\.1:.*tick at 0\.2:
// run: DerivedClocks.AfterInitialisation
// expect: sampled at 0.05 = 2 +- 1e-9
package DerivedClocks
  connector ClockInput = input Clock;
  connector ClockOutput = output Clock;

  block Probe
    ClockInput clock;
    Integer count(start = 0);
    Real first(start = -1), step;
  equation
    when clock then
      count = previous(count) + 1;
      first = if firstTick() then sample(time) else previous(first);
      step = interval();
    end when;
  end Probe;

  model Rational
    Clock u = Clock(3, 10), same = u;
    Probe third(clock = shiftSample(u, 1, 3)), late(clock = shiftSample(u, 3));
    Probe back(clock = backSample(late.clock, 2)), twoThirds(clock = shiftSample(u, 2, 3));
    Probe backThird(clock = backSample(twoThirds.clock, 1, 3)), slow(clock = subSample(same, 4));
  end Rational;

  model Events
    parameter Integer faster = 2, resolution = 1;
    Integer turns(start = -1, fixed = true) = integer(time);
    Clock u = Clock(change(turns) or initial(), startInterval = 0.1);
    Probe base(clock = u), halved(clock = superSample(subSample(u, 4), faster));
    Probe late(clock = shiftSample(u, 3, resolution)), back(clock = backSample(shiftSample(u, 3), 2));
  end Events;

  model Chosen
    parameter Integer f = 0;
    block Source
      ClockOutput clock = Clock(1, 10);
    end Source;
    Source source;
    ClockOutput base;
    Probe probe(clock = if f > 0 then subSample(base, f) elseif f < 0 then superSample(base, -f) else base);
  equation
    connect(source.clock, base);
  end Chosen;

  model Inferred
    parameter Integer p = 3;
    Clock real = Clock(0.25);
    Real fast = sample(time, Clock(1, 10)), slow, byParameter = subSample(fast, factor = 2*p - 3);
    Real once = sample(1, real), twice = once + sample(time, real);
  equation
    when Clock(2, 10) then
      slow = subSample(fast);
    end when;
  end Inferred;

  model VaryingFactor
    Integer n = sample(2, Clock(1, 10));
    Integer m = subSample(n, factor = 3*n);
  end VaryingFactor;

  model Earlier
    record Point
      Real x, y;
    end Point;
    Real t = sample(time, Clock(1, 10)), u[2] = {t, 2*t};
    Point p(x = t, y(start = 7) = 3*t);
    Real vector[2] = previous(u), element = previous(u[2]), field = previous(p.y);
  end Earlier;

  model PreviousOfModel
    Probe part(clock = Clock(1));
    Real y = previous(part);
  end PreviousOfModel;

  model ParameterClock
    parameter Clock c = Clock(1);
  end ParameterClock;

  model Printing
    impure function show
      input String text;
    external "C" perror(text);
    end show;
    Real u = sample(1, Clock(1, 10)), x(start = 0);
  equation
    when Clock() then
      x = previous(x) + u;
      show("tick at " + String(sample(time)));
    end when;
  end Printing;

  model AfterInitialisation
    Real y(start = 1), sampled = sample(y, Clock(0.1));
  initial equation
    der(y) = 0;
  equation
    der(y) = 2 - y;
  end AfterInitialisation;
end DerivedClocks;
