// reference: Park and Miller's recurrence in Python's exact integers, through Box and Muller's formula.
//   Over 10,000 values the mean, the variance and a correlation stray by 0.01 to 0.015.
// run: --tstop 100 --interval 0.005 --vars a.y,b.y,mean,variance,correlation
// expect: a.y at 0.005 = -2.427938858 +- 1e-08
// expect: a.y at 0.015 = -0.3067848718 +- 1e-08
// expect: a.y at 0.995 = -0.2045286544 +- 1e-08
// expect: b.y at 0.005 = 5.817427537 +- 1e-08
// expect: mean at end = 0 +- 0.04
// expect: variance at end = 1 +- 0.06
// expect: correlation at end = 0 +- 0.04
// expect: stderr lacks warning
model Noise "A seed gives the same normal values each time, and another seed unrelated ones"
  Std.Blocks.Noise a, b(seed = 2, mean = 5, sigma = 2);
  Real mean(fixed = true), variance(fixed = true), correlation(fixed = true);
equation
  100*der(mean) = a.y;
  100*der(variance) = a.y^2;
  100*der(correlation) = a.y*(b.y - 5)/2;
end Noise;
