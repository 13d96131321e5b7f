// reference: by hand
// run:
// expect: norms[1] at end = 10 +- 1e-14
// expect: norms[2] at end = 26 +- 1e-14
// expect: roots[2,2] at end = 4 +- 0
model Vectorised "A call is repeated over the leading dimensions of its arguments"
  function norm
    input Real v[:];
    input Real scale;
    output Real y = scale*sqrt(v*v);
  end norm;
  Real norms[2] = norm([3, 4; 5, 12], 2*time);
  Real roots[2, 2] = sqrt([1, 4; 9, 16]*time);
end Vectorised;
