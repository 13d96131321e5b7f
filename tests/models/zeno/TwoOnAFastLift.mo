// reference: closed form; after 3 s both lie on the floor, which is at 1e7 t
// run: --tstop 5 --tolerance 1e-8
// expect: ball[1].h at end = 5e7 +- 10
// expect: ball[2].h at end = 5e7 +- 10
model TwoOnAFastLift "each has a surface of its own, though the floor's speed dominates both gaps"
  model Ball
    Real h(start = 1e7, fixed = true), v(start = 1e7, fixed = true);
  equation
    der(h) = v;
    der(v) = -2e7;
    when h <= 1e7*time then
      reinit(v, 1e7 - 0.5*(pre(v) - 1e7));
    end when;
  end Ball;
  Ball ball[2];
end TwoOnAFastLift;
