// reference: samples at 0, 0.25, 0.5 and 0.75, whose times sum to 1.5
// run: --tstop 0.9
// expect: ticks at end = 4 +- 0
// expect: sum at end = 1.5 +- 1e-12
// expect: root at end = 2 +- 0
model WhenStatement
  Integer ticks(start = 0, fixed = true), root(start = 0, fixed = true);
  Real sum(start = 0, fixed = true);
algorithm
  when sample(0, 0.25) then
    ticks := ticks + 1;
    sum := sum + time;
    while (root + 1)^2 <= ticks loop
      root := root + 1;
    end while;
  end when;
end WhenStatement;
