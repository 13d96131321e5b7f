// run: --tstop 1
// expect: exit 1
// expect: stderr has OpaqueExternal\.mo:\d+:\d+: error.*the external function '.*cubeRoot'
model OpaqueExternal "An external function without an annotation has no derivative"
  function cubeRoot
    input Real u;
    output Real y;
  external "C" y = cbrt(u);
  end cubeRoot;
  Real x = cubeRoot(1 + time);
  Real v = der(x);
end OpaqueExternal;
