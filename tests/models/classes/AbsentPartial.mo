// reference: by hand
// run:
// expect: x at end = 1 +- 0
// run: --set n=1
// expect: exit 1
// expect: stderr has 'loads\[1\]'.*partial
// run: --set loaded=true
// expect: exit 1
// expect: stderr has 'load'.*partial
model AbsentPartial "A component may be of a partial class as long as it is not there"
  partial model Load
  end Load;
  parameter Integer n = 0;
  parameter Boolean loaded = false;
  Load loads[n];
  Load load if loaded;
  Real x = 1;
end AbsentPartial;
