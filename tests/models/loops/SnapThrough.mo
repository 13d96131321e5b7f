// reference: closed form; x^3 - 3 x = load has its folds at load = 2 and -2, and x = -sqrt(3) or sqrt(3) at load = 0
// run: --tstop 2 --interval 0.5
// expect: x at 0.5 = 2.1038034 +- 1e-6
// expect: x at 1 = 1.7320508 +- 1e-6
// expect: x at end = -1.7320508 +- 1e-6
model SnapThrough "Where its branch ends, the solution jumps to the one that is left, and stays there"
  Real load = 3*sin(3.141592653589793*time), x(start = -2);
equation
  x^3 - 3*x = load;
end SnapThrough;
