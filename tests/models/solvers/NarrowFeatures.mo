// reference: closed form, the areas of a triangle, a window, a Lorentz curve and a pulse of two edges
// run: --tstop 100
// expect: triangle at end = 0.01 +- 1e-5
// expect: window at end = 0.02 +- 2e-5
// expect: lorentz at end = 3.1415927 +- 1e-3
// expect: edges at end = 0.03 +- 1e-5
// run: --tstop 1e6 --interval 1e6
// expect: triangle at end = 0.01 +- 1e-5
// expect: window at end = 0.02 +- 2e-5
// expect: lorentz at end = 3.1415927 +- 1e-3
// expect: edges at end = 0.03 +- 1e-5
// run: --tstop 1e4 --solver bdf
// expect: triangle at end = 0.01 +- 1e-5
// expect: window at end = 0.02 +- 2e-5
// expect: lorentz at end = 3.1415927 +- 1e-3
// expect: edges at end = 0.03 +- 1e-5
// run: --tstop 1e4 --solver ida
// expect: triangle at end = 0.01 +- 1e-5
// expect: window at end = 0.02 +- 2e-5
// expect: lorentz at end = 3.1415927 +- 1e-3
// expect: edges at end = 0.03 +- 1e-5
model NarrowFeatures "A steady motion passes four narrow features that make no event"
  Real s(start = 0, fixed = true);
  Real triangle(start = 0, fixed = true), window(start = 0, fixed = true);
  Real lorentz(start = 0, fixed = true), edges(start = 0, fixed = true);
equation
  der(s) = 1;
  der(triangle) = max(0, 1 - abs(s - 17.3)/0.01);
  der(window) = noEvent(if s > 41.1 and s < 41.12 then 1 else 0);
  der(lorentz) = 1e-4/(1e-8 + (s - 63.7)^2);
  der(edges) = (tanh((s - 88.2)/1e-3) - tanh((s - 88.23)/1e-3))/2;
end NarrowFeatures;
