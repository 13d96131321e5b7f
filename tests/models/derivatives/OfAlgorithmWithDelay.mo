// reference: closed forms; y = 3 (t - 0.1)^2 after 0.5, and x[i] = i t^2 up to i = 3
// run: --tolerance 1e-8
// expect: slope at 0.4 = 0 +- 0
// expect: slope at end = 5.4 +- 1e-5
// expect: rate at 0.4 = 1.6 +- 1e-9
// expect: rate at end = 6 +- 1e-9
// expect: partRate at end = 6 +- 1e-9
// expect: cellRate at 0.4 = 0 +- 0
// expect: cellRate at end = 2 +- 1e-9
// expect: stderr has half
model OfAlgorithmWithDelay "Derivatives of algorithms that read the past, print, or set a part of an array"
  impure function show
    input String text;
  external "C" perror(text);
  end show;

  Real y, slope = der(y);
  Real x[5], chosen, rate = der(chosen), partRate = der(x[3]);
  record Cell
    Real v;
  end Cell;
  Cell cells[3];
  Real cellRate = der(cells[3].v);
  Integer k = if time > 0.5 then 3 else 2;
algorithm
  y := if time > 0.5 then 3*delay(time^2, 0.1) else 0;
algorithm
  x[1] := time^2;
  x[2] := 2*x[1];
  x[3] := 3*x[1];
  chosen := x[k];
  cells[k].v := x[1];
  when time > 0.5 then
    show("half");
  end when;
end OfAlgorithmWithDelay;
