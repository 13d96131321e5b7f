// reference: specification 12.4.4; it is an error to use a variable before it has a value
// run:
// expect: stderr has UnsetLocal.mo:22:7: warning: 'total' is read before it has been given a value
// expect: stderr has 'gain' is read before
// expect: stderr has never gives its output 'rest' a value
// expect: stderr lacks 'last'|'kept'|'half'|'both'|'y'
model UnsetLocal "Only what no input can avoid gets a warning"
  function f
    input Real u[:];
    output Real y;
    output Real rest[2];
  protected
    Real total, gain, last, half;
    Real kept[:];
    Real both[2];
    Real steps = 0;
  algorithm
    for i in 1:size(u, 1) loop
      if i > 1 then
        steps := steps + u[i] - last;
      end if;
      total := total + u[i];
      last := u[i];
      kept := cat(1, kept, {last});
    end for;
    if steps > 0 then
      half := steps / 2;
    end if;
    for i in 1:size(both, 1) loop
      both[i] := if i == 1 then half else both[i - 1];
    end for;
    y := gain * total + both[2];
  end f;

  Real y = f({time, 2 * time});
end UnsetLocal;
