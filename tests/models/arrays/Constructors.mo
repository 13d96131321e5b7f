// reference: by hand
// run:
// expect: tenths[4] at end = 0.3 +- 1e-15
// expect: grid[2] at end = 1.25 +- 0
// expect: table[3,2] at end = 23 +- 0
// expect: beside[2,3] at end = 9 +- 0
// expect: flat[2] at end = 2 +- 0
// expect: sizes[1] at end = 3 +- 0
model Constructors "Ranges, comprehensions, brackets and conversions"
  Real tenths[4] = 0:0.1:0.3;
  Real grid[5] = linspace(1, 2, 5);
  Integer table[:, :] = {10*i + j for i in 1:2, j in 1:3};
  Real beside[2, 3] = [identity(2), {8, 9}];
  Real flat[3] = vector([1; 2; 3]);
  Integer sizes[2] = size(table);
end Constructors;
