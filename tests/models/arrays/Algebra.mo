// reference: by hand
// run:
// expect: dot at end = 32 +- 0
// expect: normal[2] at end = 6 +- 0
// expect: viaSkew[2] at end = 6 +- 0
// expect: fibonacci[1,2] at end = 55 +- 0
// expect: row[2] at end = 10 +- 0
// expect: dyad[3,1] at end = 12 +- 0
// expect: mirrored[2,1] at end = 2 +- 0
// expect: scaled[3] at end = 18 +- 0
model Algebra "Products of vectors and matrices"
  Real x[3] = {1, 2, 3};
  Real y[3] = {4, 5, 6};
  Real a[2, 2] = [1, 2; 3, 4];
  Real dot = x*y;
  Real normal[3] = cross(x, y);
  Real viaSkew[3] = skew(x)*y;
  Integer fibonacci[2, 2] = [1, 1; 1, 0]^10;
  Real row[2] = x[1:2]*a;
  Real dyad[3, 3] = outerProduct(x, y);
  Real mirrored[2, 2] = transpose(symmetric(a));
  Real scaled[3] = diagonal(x)*identity(3)*y;
end Algebra;
