// reference: while u > 1, neither branch satisfies its own condition
// run: --tstop 3
// expect: exit 3
// expect: stderr has no choice of 'y > 1'
model LimitThatWouldLatch "A branch that nothing would end is not taken for a piece of a continuous law"
  Real u = 2*sin(time), y;
equation
  y = if y > 1 then 1 else u;
end LimitThatWouldLatch;
