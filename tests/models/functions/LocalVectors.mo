// reference: by hand, for u = 2
// run:
// expect: a at end = 40 +- 0
// expect: b at end = 17 +- 0
// expect: c at end = 26 +- 0
model LocalVectors "Vectors of temporaries and of coefficients, and some that only look like them"
  function temporaries
    input Real u;
    output Real y;
  protected
    Real o[20] = zeros(20);
  algorithm
    o[1] := u;
    y := o[1] * o[1];
    for i in 1:3 loop
      o[2] := o[2] + o[1] * o[1];
      o[1] := if i == 2 then 2 * o[1] else o[1];
    end for;
    if u > 5 then
      o[20] := 100;
    end if;
    y := y + o[2] + o[20] + 3 * o[1];
  end temporaries;
  function coefficients
    input Real u;
    output Real y = 0;
  protected
    Real c[:] = {1, 2, 3};
  algorithm
    for i in 1:size(c, 1) loop
      y := y + c[i] * u^(i - 1);
    end for;
  end coefficients;
  function changed
    input Real u;
    output Real y;
  protected
    Real c[3] = {1, 2, 3}, d[2] = {1, 1}, o[10] = zeros(10);
  algorithm
    y := c[2] + d[1];
    if u > 1 then
      c[2] := 5 * u;
    end if;
    d := {4, 5};
    o[3] := 7;
    o[integer(u)] := 2;
    y := y + c[2] + d[1] + sum(o);
  end changed;
  Real u = 2 * time;
  Real a = temporaries(u), b = coefficients(max(u, 1)), c = changed(max(u, 1));
end LocalVectors;
