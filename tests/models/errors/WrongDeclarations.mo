// Each model declares, modifies or redeclares something wrongly in one way.
// run: EmptyConstant
// expect: exit 1
// expect: stderr has constant 'c' has no value
// run: VaryingConstant --strict
// expect: exit 1
// expect: stderr has 'c'.* constant|constant 'c'
// run: FreeConstant
// expect: exit 1
// expect: stderr has constant 'c' cannot have fixed = false
// run: NoSuchLiteral
// expect: exit 1
// expect: stderr has has no literal 'middle'
// run: NoSuchOrdinal
// expect: exit 1
// expect: stderr has has no literal number 3, only 2
// run: RealOrdinal
// expect: exit 1
// expect: stderr has conversion to 'Gear' takes one Integer
// run: OtherEnumeration
// expect: exit 1
// expect: stderr has Gear.*Mode
// run: AttributeAsLiteral
// expect: exit 1
// expect: stderr has 'start' cannot be a literal
// run: OtherType
// expect: exit 1
// expect: stderr has 'k' must be a subtype of 'Real'
// run: RedeclaredConstant --strict
// expect: exit 1
// expect: stderr has 'c' is a constant, and cannot be redeclared
// run: FunctionForModel
// expect: exit 1
// expect: stderr has it is a function and not a model
// run: NothingToExtend
// expect: exit 1
// expect: stderr has inherits nothing named 'Missing'
// run: UsesRemoved
// expect: exit 1
// expect: stderr has 'break' has removed it
// run: InputAndOutput
// expect: exit 1
// expect: stderr has both an input and an output
// run: VariableInPackage
// expect: exit 1
// expect: stderr has 'v' is in a package, and so must be a constant
// run: ProtectedField --strict
// expect: exit 1
// expect: stderr has 'a' cannot be protected, as it is in a record
// run: OutersDisagree
// expect: exit 1
// expect: stderr has have no inner, and do not agree on its class
// run: VaryingSize
// expect: exit 1
// expect: stderr has must be known before the simulation, but depends on 'n'

type Gear = enumeration(low, high);

model Base
  parameter Real k = 1;
  constant Real c = 1;
  replaceable Real r = 1;
  replaceable model Inside
  end Inside;
end Base;

function one
  output Real y = 1;
end one;

model EmptyConstant
  constant Real c;
  Real x = c;
end EmptyConstant;

model VaryingConstant
  parameter Real p = 1;
  constant Real c = p;
  Real x = c;
end VaryingConstant;

model FreeConstant
  constant Real c(fixed = false) = 1;
end FreeConstant;

model NoSuchLiteral
  Gear g = Gear.middle;
end NoSuchLiteral;

model NoSuchOrdinal
  Gear g = Gear(3);
end NoSuchOrdinal;

model RealOrdinal
  Gear g = Gear(1.5);
end RealOrdinal;

model OtherEnumeration
  type Mode = enumeration(slow, fast);
  Gear g = Mode.slow;
end OtherEnumeration;

model AttributeAsLiteral
  type Phase = enumeration(start, stop);
  Phase p = Phase.stop;
end AttributeAsLiteral;

model OtherType
  Base b(redeclare parameter Integer k = 2);
end OtherType;

model RedeclaredConstant
  Base b(redeclare constant Real c = 2);
end RedeclaredConstant;

model FunctionForModel
  Base b(redeclare function Inside = one);
end FunctionForModel;

model NothingToExtend
  model extends Missing
  end Missing;
  Missing m;
end NothingToExtend;

model UsesRemoved
  model Whole
    Base b;
    Real x = b.k;
  end Whole;
  extends Whole(break b);
end UsesRemoved;

model InputAndOutput
  type In = input Real;
  output In x = 1;
end InputAndOutput;

model VariableInPackage
  package P
    Real v = 1;
  end P;
  Real x = P.v;
end VariableInPackage;

model ProtectedField
  record R
  protected
    Real a = 1;
  end R;
  R r;
end ProtectedField;

model OutersDisagree
  model A
    outer Base shared;
  end A;
  model B
    outer Real shared;
  end B;
  A a;
  B b;
end OutersDisagree;

model VaryingSize
  Integer n = integer(time);
  Real x[n];
end VaryingSize;
