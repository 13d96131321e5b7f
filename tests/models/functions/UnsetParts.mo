// reference: specification, 12.4.4; the values by hand
// run: UnsetParts.Field
// expect: exit 3
// expect: stderr has 'p.b' is read before
// run: UnsetParts.ReturnedField
// expect: exit 3
// expect: stderr has its output 'p.b' a value
// run: UnsetParts.Element
// expect: exit 3
// expect: stderr has an element of 'w' is read before
// run: UnsetParts.ShortLoop
// expect: exit 3
// expect: stderr has each element of its output 'y'
// run: UnsetParts.Diagonal
// expect: exit 3
// expect: stderr has each element of its output 'A'
// run: UnsetParts.Broken
// expect: exit 3
// expect: stderr has each element of its output 'y'
// run: UnsetParts.AllSet
// expect: y at end = 15 +- 1e-12
// expect: z at end = 7 +- 1e-12
// expect: dz at end = 7 +- 1e-12
// expect: m at end = 22 +- 1e-12
package UnsetParts
  record Pair
    Real a, b;
    Real c = 5;
  end Pair;

  function field
    input Real x;
    output Real y;
  protected
    Pair p;
  algorithm
    p.a := x;
    y := p.a + p.c + (if x > 0.5 then p.b else 0);
  end field;

  function pair
    input Real x;
    output Pair p;
  algorithm
    p.a := x;
  end pair;

  function firstOf "the sum of the first k of three elements, of which two are set"
    input Real x;
    input Integer k;
    output Real y;
  protected
    Real w[3];
  algorithm
    w[1] := x;
    w[2] := 6*x;
    y := sum(w[1:k]);
  end firstOf;

  function ramp
    input Real x;
    input Integer n, last, stop = 0;
    output Real y[n];
  algorithm
    y[1] := x;
    for i in 2:last loop
      if i == stop then
        break;
      end if;
      y[i] := y[i - 1] + x;
    end for;
  end ramp;

  function diagonalOnly
    input Real x;
    output Real A[2, 2];
  algorithm
    for i in 1:2 loop
      A[i, i] := x;
    end for;
  end diagonalOnly;

  function bordered
    input Real x;
    input Integer n;
    output Real A[n, 2];
  algorithm
    A[1, :] := {x, x};
    for i in n - 1:-1:2 loop
      for j in 1:size(A, 2) loop
        if j == 1 then A[i, j] := 2*x; else A[i, j] := 3*x; end if;
      end for;
    end for;
    A[n, 1] := 4*x;
    A[n, 2] := 6*x;
  end bordered;

  model Field
    Real y = field(time);
  end Field;

  model ReturnedField
    Pair p = pair(time);
  end ReturnedField;

  model Element
    Real y = firstOf(time, 3);
  end Element;

  model ShortLoop
    Real y[5] = ramp(time, 5, 4);
  end ShortLoop;

  model Broken
    Real y[5] = ramp(time, 5, 5, 4);
  end Broken;

  model Diagonal
    Real A[2, 2] = diagonalOnly(time);
  end Diagonal;

  model AllSet
    Real y = sum(ramp(time, 5, 5));
    Real z = firstOf(time, 2), dz = der(z);
    Real m = sum(bordered(time, 4));
  end AllSet;
end UnsetParts;
