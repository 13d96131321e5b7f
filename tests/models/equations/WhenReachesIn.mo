// run: --strict
// expect: exit 1
// expect: stderr has WhenReachesIn\.mo:11:\d+: error: a when-clause cannot assign 'part.level'
model WhenReachesIn
  model Part
    Real level;
  end Part;
  Part part;
equation
  when time > 0.5 then
    part.level = 1;
  end when;
end WhenReachesIn;
