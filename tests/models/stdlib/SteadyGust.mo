// reference: closed form by modes, with w1 = sqrt(k/m) and w2 = sqrt(1.5 k/m):
//   xf = F (t^2/2 - (1 - cos(w2 t))/w2^2)/(6 m).
// run: --tstop 5 --tolerance 1e-9
// expect: plane.xf at 1 = 0.01247040561 +- 1e-06
// expect: plane.xf at 5 = 0.6937850163 +- 1e-06
// expect: plane.xr at 5 = 0.7476231488 +- 1e-06
// expect: plane.xl at 5 = 0.6439034524 +- 1e-06
// expect: stderr lacks warning
model SteadyGust "Aircraft needs no import"
  Std.Blocks.Constant gust(k = 1000);
  Aircraft plane;
equation
  connect(gust.y, plane.gust);
end SteadyGust;
