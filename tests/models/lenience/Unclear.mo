// reference: each of these has no single meaning, so no lenience applies
// run: Unclear.OtherValue
// expect: exit 1
// expect: stderr has error: 'g' is already inherited
// run: Unclear.OtherFinal
// expect: exit 1
// expect: stderr has error: 'k' is final
// run: Unclear.Absent
// expect: exit 1
// expect: stderr has error: 'x' is a conditional component that is absent
// run: Unclear.UsedMember
// expect: exit 1
// expect: stderr has error: .*'g'
// run: Unclear.SwappedInputs
// expect: exit 1
// expect: stderr has error: .*in the place of
// run: Unclear.HalfEach
// expect: exit 1
// expect: stderr has error: .*value for each
// run: Unclear.BaseWithVariables
// expect: exit 1
// expect: stderr has error: .*cannot extend the model
// run: Unclear.Fraction
// expect: exit 1
// expect: stderr has error: .*must be Integer
// run: Unclear.NoSuchLiteral
// expect: exit 1
// expect: stderr has error: .*must be StateSelect
package Unclear
  model Fraction
    parameter Integer half = 7/2;
  end Fraction;
  model NoSuchLiteral
    parameter StateSelect choice = 6;
  end NoSuchLiteral;
  model Earth
    parameter Real g = 9.81;
    final parameter Real k = 3;
  end Earth;
  model Empty
  end Empty;
  model OtherValue
    extends Earth;
    parameter Real g = 1.62;
  end OtherValue;
  model OtherFinal
    Earth earth(k = 4);
  end OtherFinal;
  model Absent
    Real x = 1 if false;
    Real y = x;
  end Absent;
  model Scale
    replaceable Earth place;
    Real y = place.g;
  end Scale;
  model UsedMember = Scale(redeclare Empty place);
  function ratio
    input Real a, b;
    output Real y = a/b;
  algorithm
  end ratio;
  function swapped
    input Real b, a;
    output Real y = a/b;
  algorithm
  end swapped;
  model Divider
    replaceable function f = ratio;
    Real y = f(1, 2);
  end Divider;
  model SwappedInputs = Divider(redeclare function f = swapped);
  model Row
    Earth cells[2];
  end Row;
  model HalfEach
    Row rows[2](cells(g = {1, 2}));
  end HalfEach;
  record Data
    extends Earth;
  end Data;
  model BaseWithVariables
    parameter Data data;
  end BaseWithVariables;
end Unclear;
