// reference: by hand. From time 0.5 on, the loop's condition holds for ever.
// run: --interval 0.25
// expect: exit 3
// expect: stderr has EndlessLoop\.mo:1[23]:.*does not seem to end at time 0\.5
// expect: y at 0.25 = 0.25 +- 0
model EndlessLoop "A loop that never ends is stopped, and shown"
  function wrap
    input Real x;
    output Real y;
  algorithm
    y := x;
    while y > 0.5 loop
    end while;
  end wrap;
  Real y = wrap(time);
end EndlessLoop;
