// run: --tstop 3 --interval 0.5 --tolerance 1e-8
// expect: x at 1 = 2 +- 1e-7
// expect: follower.y at 1 = 6 +- 1e-7
// expect: follower.y at end = 8 +- 1e-6
// expect: follower.born at end = 1 +- 0
// expect: gain at end = 4 +- 1e-7
// expect: starts at end = 1 +- 0
// expect: changes at end = 1 +- 0
// expect: read at end = -7 +- 0
// reference: by hand. x = 2 t; the follower starts where der(y) = 1, at y = 3 x.
model Follower
  input Real u;
  parameter Real gain(fixed = false);
  Real y(start = -7);
  discrete Real born;
initial equation
  y = 3*u;
  gain = 2*u;
equation
  der(y) = 1;
  when initial() then
    born = time;
  end when;
end Follower;

model StartsWithTheRest "A new instance is initialised against the held rest, where initial() stays false"
  Real x(start = 0, fixed = true);
  Integer starts(start = 0, fixed = true), changes(start = 0, fixed = true);
  Integer mode(start = 0);
  Real read(start = 0), gain = follower.gain;
  dynamic Follower follower(u = x);
equation
  der(x) = 2;
  when initial() then
    starts = pre(starts) + 1;
  end when;
  when change(mode) then
    changes = pre(changes) + 1;
  end when;
statechart
  state Script extends State;
    State Alone(isInitial = true), Followed;
    transition Alone -> Followed guard time >= 1 action
      mode := 1;
      follower := new Follower();
      add(follower);
      read := follower.y;
    end transition;
  end Script;
end StartsWithTheRest;
