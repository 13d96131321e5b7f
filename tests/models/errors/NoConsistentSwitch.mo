// run: --tstop 2
// expect: exit 3
// expect: stderr has NoConsistentSwitch\.mo:\d+:.*time 1\b
// expect: stderr has \bon\b|x > 0
model NoConsistentSwitch "From time 1 each value of the Boolean implies the other"
  Real x;
  Boolean on(start = false);
equation
  on = x > 0;
  x = (if on then -5 else 0) + time - 1;
end NoConsistentSwitch;
