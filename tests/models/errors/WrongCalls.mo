// Each model defines or calls a function wrongly in one way.
// run: CallsPartial
// expect: exit 1
// expect: stderr has 'Shape' is partial, so it cannot be called
// run: NumberForFunction
// expect: exit 1
// expect: stderr has input 'f' needs a function
// run: BindsUnknownInput
// expect: exit 1
// expect: stderr has no input of this name
// run: RepeatsTwoOutputs
// expect: exit 1
// expect: stderr has has 2 outputs, so a call of it cannot be repeated
// run: ListFromSum
// expect: exit 1
// expect: stderr has only a call of a function can give a list
// run: ListTooLong
// expect: exit 1
// expect: stderr has list has 3 places, but 'both' has 2 outputs
// run: NumberInList
// expect: exit 1
// expect: stderr has only a variable can receive a result
// run: NoOutput
// expect: exit 1
// expect: stderr has has no output, so its call has no value
// run: NoAlgorithm
// expect: exit 1
// expect: stderr has has no algorithm, so its output 'y' gets no value
// run: OwnDefault
// expect: exit 1
// expect: stderr has default of the input '[ab]' depends on itself
// run: EquationInFunction
// expect: exit 1
// expect: stderr has function cannot have equations
// run: TwoAlgorithms
// expect: exit 1
// expect: stderr has only one algorithm section
// run: TimeInFunction
// expect: exit 1
// expect: stderr has 'time' exists only in models and blocks, not in a function
// run: TerminateInFunction
// expect: exit 1
// expect: stderr has terminate.* cannot be used in a function
// run: StrayBreak
// expect: exit 1
// expect: stderr has break can be used only in a for- or while-loop
// run: ForeignLanguage
// expect: exit 4
// expect: stderr has external functions in "Python"
// run: UnknownBuiltin
// expect: exit 1
// expect: stderr has no built-in function 'erf'
// run: FormatAndMore
// expect: exit 1
// expect: stderr has no other option beside 'format'
// run: ClassAsValue
// expect: exit 1
// expect: stderr has must be Real, but is function twice

function twice
  input Real u;
  output Real y = 2*u;
end twice;

function both
  input Real u;
  output Real a = u, b = -u;
end both;

partial function Shape
  input Real u;
  output Real y;
end Shape;

function atOne
  input Shape f;
  output Real y = f(1);
end atOne;

model CallsPartial
  Real x = Shape(1);
end CallsPartial;

model NumberForFunction
  Real x = atOne(3);
end NumberForFunction;

model BindsUnknownInput
  Real x = atOne(function twice(k = 1));
end BindsUnknownInput;

model RepeatsTwoOutputs
  Real x[2] = both({1, 2});
end RepeatsTwoOutputs;

model ListFromSum
  Real a, b;
equation
  (a, b) = 1 + 2;
end ListFromSum;

model ListTooLong
  Real a, b, c;
equation
  (a, b, c) = both(1);
end ListTooLong;

model NumberInList
  Real a;
equation
  (a, 2) = both(1);
end NumberInList;

model NoOutput
  function f
    input Real u;
  end f;
  Real x = f(1);
end NoOutput;

model NoAlgorithm
  function f
    output Real y;
  end f;
  Real x = f();
end NoAlgorithm;

model OwnDefault
  function f
    input Real a = b, b = a;
    output Real y = a;
  end f;
  Real x = f();
end OwnDefault;

model EquationInFunction
  function f
    output Real y;
  equation
    y = 1;
  end f;
  Real x = f();
end EquationInFunction;

model TwoAlgorithms
  function f
    output Real y;
  algorithm
    y := 1;
  algorithm
    y := 2;
  end f;
  Real x = f();
end TwoAlgorithms;

model TimeInFunction
  function f
    output Real y = time;
  end f;
  Real x = f();
end TimeInFunction;

model TerminateInFunction
  function f
    output Real y = 1;
  algorithm
    terminate("done");
  end f;
  Real x = f();
end TerminateInFunction;

model StrayBreak
  Real x;
algorithm
  x := 1;
  break;
end StrayBreak;

model ForeignLanguage
  function f
    output Real y;
    external "Python";
  end f;
  Real x = f();
end ForeignLanguage;

model UnknownBuiltin
  function f
    input Real u;
    output Real y;
    external "builtin" y = erf(u);
  end f;
  Real x = f(1);
end UnknownBuiltin;

model FormatAndMore
  String s = String(1.5, format = "g", minimumLength = 3);
end FormatAndMore;

model ClassAsValue
  Real x = twice;
end ClassAsValue;
