// reference: statics, it ends leaning on the wall, at y = -sqrt(1 - 0.3^2)
// run: --tstop 10
// expect: x at end = 0.3 +- 1e-8
// expect: y at end = -0.9539392014 +- 1e-7
// expect: vx at end = 0 +- 1e-7
// expect: min x >= 0.299999
model PendulumAtWall "A contact in a model whose index has been reduced"
  Real x(start = 0.8, fixed = true, stateSelect = StateSelect.always), y(start = -0.6);
  Real vx(start = 0, fixed = true, stateSelect = StateSelect.always), vy;
  Real tension;
equation
  der(x) = vx;
  der(y) = vy;
  der(vx) = -tension*x;
  der(vy) = -tension*y - 10;
  x^2 + y^2 = 1;
  when x <= 0.3 then
    reinit(vx, -0.6*pre(vx));
  end when;
end PendulumAtWall;
