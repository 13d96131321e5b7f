// run:
// expect: exit 1
// expect: stderr has ArrayTooLarge\.mo:5:\d+: error: 'grid' would have 1000000000000 elements
model ArrayTooLarge
  Real grid[1000000, 1000000];
end ArrayTooLarge;
