// reference: the specification's table of reductions of empty arrays
// run:
// expect: total at end = 0 +- 0
// expect: factor at end = 1 +- 0
// expect: joined[1] at end = 5 +- 0
// expect: zero[2,1] at end = 0 +- 0
// expect: members at end = 0 +- 0
model Empty "Arrays without elements"
  model Part
    Real mass = 1;
  end Part;
  Part parts[0];
  Real none[0];
  Real total = sum(none) + sum(pre(none));
  Real factor = product(i for i in 3:2);
  Real joined[1] = cat(1, none, {5}, none);
  Real zero[2, 2] = zeros(2, 0)*zeros(0, 2);
  Real members = sum(parts.mass) + sum(parts[i].mass for i in 1:0);
end Empty;
