// reference: by hand
// run:
// expect: total at end = 78 +- 0
// expect: moments at end = 650 +- 0
// expect: heights[2] at end = 6 +- 0
// expect: chosen at 0.25 = 2 +- 0
// expect: chosen at end = 11 +- 0
model Members "Members of an array of components, by slice, iterator and varying subscript"
  model Weight
    parameter Real mass;
    Real place[2] = {mass, 2*mass};
  end Weight;
  Weight weights[12](mass = 1:12);
  Integer k = if time < 0.5 then 2 else 11;
  Real total = sum(weights.mass);
  Real moments = sum(weights[i].mass*weights[i].place[1] for i);
  Real heights[2] = weights[2:3].place[2];
  Real chosen = weights[k].place[1];
end Members;
