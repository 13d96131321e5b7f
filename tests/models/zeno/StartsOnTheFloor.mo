// reference: closed form, a parabola from the speed v0, or from -0.5 v0 after an impact at the start
// run: --tstop 0.5 --set v0=4
// expect: byClause.h at end = 0.75 +- 1e-5
// expect: byGuard.h at end = 0.75 +- 1e-5
// expect: byClause.hits at end = 0 +- 0
// expect: byGuard.hits at end = 0 +- 0
// run: --tstop 0.5 --set v0=-8
// expect: byClause.h at end = 0.75 +- 1e-5
// expect: byGuard.h at end = 0.75 +- 1e-5
// expect: byClause.hits at end = 1 +- 0
// expect: byGuard.hits at end = 1 +- 0
// expect: hopper.h at end = 0.75 +- 1e-5
// run: --tstop 500 --set v0=-8 --interval 0.5
// expect: byClause.h at 0.5 = 0.75 +- 1e-5
// expect: byClause.h at end = 0 +- 1e-9
// expect: byGuard.h at end = 0 +- 1e-9
// run: --tstop 0.5 --set v0=0
// expect: byClause.h at end = 0 +- 1e-9
// expect: byGuard.h at end = 0 +- 1e-9
// expect: byClause.hits at end = 0 +- 0
// expect: hopper.h at end = 0.75 +- 1e-5
model StartsOnTheFloor "A body that starts on its floor has an impact if it moves into it"
  partial model Body
    parameter Real v0;
    Real h(start = 0, fixed = true), v(start = v0, fixed = true);
  equation
    der(h) = v;
    der(v) = -10;
  end Body;

  model ByClause
    extends Body;
    Integer hits(start = 0, fixed = true);
  equation
    when h <= 0 then
      reinit(v, -0.5*pre(v));
      hits = pre(hits) + 1;
    end when;
  end ByClause;

  model ByGuard
    extends Body;
    Integer hits(start = 0);
  statechart
    state Ball extends State;
      State Air(isInitial = true), Ground;
      transition Air -> Ground guard h <= 0 action v := -0.5*v; hits := hits + 1; end transition;
      transition Ground -> Air guard h > 0 end transition;
    end Ball;
  end ByGuard;

  model Hopper
    extends Body;
  equation
    when h <= 0 then
      reinit(v, 4);
    end when;
  end Hopper;

  parameter Real v0 = 0;
  ByClause byClause(v0 = v0);
  ByGuard byGuard(v0 = v0);
  Hopper hopper(v0 = v0);
end StartsOnTheFloor;
