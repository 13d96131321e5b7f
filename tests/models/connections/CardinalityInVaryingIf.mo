// reference: by hand
// run:
// expect: used.y at 0.4 = 0 +- 0
// expect: used.y at end = 1 +- 0
// expect: unused.y at end = 2 +- 0
model CardinalityInVaryingIf
  connector Pin
    Real v;
    flow Real i;
  end Pin;

  model Probe
    Pin p;
    Real y;
  equation
    p.v = 0;
    if time < 0.5 then
      y = 0;
    elseif cardinality(p) > 0 then
      y = 1;
    else
      y = 2;
    end if;
  end Probe;

  model Open
    Pin p(i = 0);
  end Open;

  Probe used, unused;
  Open open;
equation
  connect(used.p, open.p);
end CardinalityInVaryingIf;
