// reference: closed form, the intersection of two circles; the joint stays above the ground line
// run: --tstop 60
// expect: min y >= 1.41
// expect: y at end = 1.711930 +- 0.02
model LinkageInCoordinates "A linkage without angles does not turn into its mirror image"
  Real crank(start = 0, fixed = true), wear(start = 1, fixed = true);
  Real x(start = 3.3), y(start = 2.2);
equation
  der(crank) = 20*(1 - exp(-time));
  der(wear) = 1e-30*y;
  (x - cos(crank))^2 + (y - sin(crank))^2 = 3^2;
  (x - 3.1)^2 + y^2 = 2.2^2;
end LinkageInCoordinates;
