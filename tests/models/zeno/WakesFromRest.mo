// reference: closed form. All rest by 2 s. From 3 s on, the first rises with the acceleration 1. The
// second is kicked to 4 m/s at 4 s, and is at 4 t - 5 t^2 = 0.75 after 0.3 s. The last is let go by
// its friction at 3 s, and accelerates at 3 - 1.
// run: --tstop 4.3
// expect: h[1] at 2.5 = 0 +- 1e-9
// expect: h[1] at end = 0.845 +- 1e-5
// expect: h[2] at 3.5 = 0 +- 1e-9
// expect: h[2] at end = 0.75 +- 1e-5
// expect: h[3] at end = 0 +- 1e-9
// expect: friction at 2.5 = 0.5 +- 1e-6
// expect: speed at 2.5 = 0 +- 1e-9
// expect: speed at end = 2.6 +- 1e-5
model WakesFromRest "independent bodies at rest, of which events disturb some"
  Real h[3](start = {1, 1.1, 1.2}, each fixed = true);
  Real v[3](each start = 0, each fixed = true);
  Real lift = if time < 3 then 0 else 11;
  Real speed(start = 0.5, fixed = true);
  Real friction = if speed > 0 then 1 else -1;
equation
  der(h) = v;
  der(v) = {lift - 10, -10, -10};
  for i in 1:3 loop
    when h[i] <= 0 then
      reinit(v[i], -0.5 * pre(v[i]));
    end when;
  end for;
  when time >= 4 then
    reinit(v[2], 4);
  end when;
  der(speed) = (if time < 3 then 0.5 else 3) - friction;
end WakesFromRest;
