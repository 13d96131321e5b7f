// run: --tstop 1
// expect: exit 3
// expect: stderr has too late
model Fails "ModelicaError ends the run, with its message"
  function fail
    input String message;
  external "C" ModelicaError(message);
  end fail;
equation
  when time > 0.5 then
    fail("too late");
  end when;
end Fails;
