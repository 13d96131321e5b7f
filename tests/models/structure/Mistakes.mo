// reference: the rules of docs/statecharts.md; each model breaks one.
connector Pin
  Real v;
  flow Real i;
end Pin;

model Cell
  parameter Integer n = 1;
  parameter Real k;
  parameter Boolean spare = false;
  final parameter Real half = k/2;
  parameter Integer turns = 1;
  Real x[n](each start = 1, each fixed = true);
  Pin p if spare;
equation
  der(x) = -k*x;
  for i in 1:turns loop
    assert(i > 0, "never");
  end for;
end Cell;

model Other
end Other;

// run: DynamicNumber
// expect: exit 1
// expect: stderr has only a model or a block can be dynamic
model DynamicNumber
  dynamic Real x;
end DynamicNumber;

// run: NotDynamic
// expect: exit 1
// expect: stderr has 'c' is not dynamic
model NotDynamic
  Cell c(k = 1);
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action add(c); end transition;
  end Chart;
end NotDynamic;

// run: AsksOfNumber
// expect: exit 1
// expect: stderr has a dynamic component is needed here
model AsksOfNumber
  Real x = time;
  Boolean b = isAdded(x);
end AsksOfNumber;

// run: AddInAlgorithm
// expect: exit 1
// expect: stderr has in an action of a statechart
model AddInAlgorithm
  dynamic Cell c;
algorithm
  add(c);
end AddInAlgorithm;

// run: OtherClass
// expect: exit 1
// expect: stderr has 'c' is declared as a 'Cell', so 'new' must name that class
model OtherClass
  dynamic Cell c;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action c := new Other(); end transition;
  end Chart;
end OtherClass;

// run: MissingValue
// expect: exit 1
// expect: stderr has this 'new' must give 'k' a value
model MissingValue
  dynamic Cell c;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action c := new Cell(); end transition;
  end Chart;
end MissingValue;

// run: ChangesSize
// expect: exit 1
// expect: stderr has 'new' cannot change 'c.n'
model ChangesSize
  dynamic Cell c;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action c := new Cell(k = 1, n = 2); end transition;
  end Chart;
end ChangesSize;

// run: ChangesCondition
// expect: exit 1
// expect: stderr has 'new' cannot change 'c.spare'
model ChangesCondition
  dynamic Cell c;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action c := new Cell(k = 1, spare = true); end transition;
  end Chart;
end ChangesCondition;

// run: ChangesLoop
// expect: exit 1
// expect: stderr has the value of 'c.turns' is needed to translate the model
// expect: stderr has it is given here
model ChangesLoop
  dynamic Cell c;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action c := new Cell(k = 1, turns = 2); end transition;
  end Chart;
end ChangesLoop;

// run: ChangesFinal
// expect: exit 1
// expect: stderr has 'half' is final
model ChangesFinal
  dynamic Cell c;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action c := new Cell(k = 1, half = 2); end transition;
  end Chart;
end ChangesFinal;

// run: UnknownMember
// expect: exit 1
// expect: stderr has has no member 'spear'
model UnknownMember
  dynamic Cell c;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action c := new Cell(k = 1, spear = true); end transition;
  end Chart;
end UnknownMember;

// run: UnknownAttribute
// expect: exit 1
// expect: stderr has 'x' has no attribute 'strat'
// expect: stderr has did you mean 'start'
model UnknownAttribute
  dynamic Cell c;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action c := new Cell(k = 1, x(strat = {1})); end transition;
  end Chart;
end UnknownAttribute;

// run: WrongType
// expect: exit 1
// expect: stderr has the value for 'k'
model WrongType
  dynamic Cell c;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action c := new Cell(k = true); end transition;
  end Chart;
end WrongType;

// run: GivenTwice
// expect: exit 1
// expect: stderr has modifies 'k' twice
model GivenTwice
  dynamic Cell c;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action c := new Cell(k = 1, k = 2); end transition;
  end Chart;
end GivenTwice;

// run: FixedDiffers
// expect: exit 4
// expect: stderr has a 'fixed' that differs
model FixedDiffers
  dynamic Cell c;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action c := new Cell(k = 1); c := new Cell(k = 1, x(each fixed = false)); end transition;
  end Chart;
end FixedDiffers;

// run: WholeArray
// expect: exit 1
// expect: stderr has 'new' makes one component, but 'c' is an array
model WholeArray
  dynamic Cell c[2];
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action c := new Cell(k = 1); end transition;
  end Chart;
end WholeArray;

// run: SubscriptOutOfRange
// expect: exit 3
// expect: stderr has subscript
model SubscriptOutOfRange
  dynamic Cell c[2];
  Integer i;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action i := 3; c[i] := new Cell(k = 1); end transition;
  end Chart;
end SubscriptOutOfRange;

// run: NothingToAdd
// expect: exit 3
// expect: stderr has out of range
model NothingToAdd
  dynamic Cell c[0];
  Integer i;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action i := 1; add(c[i]); end transition;
  end Chart;
end NothingToAdd;

// run: DisconnectsNumbers
// expect: exit 1
// expect: stderr has is not a connector
model DisconnectsNumbers
  Real x = 1, y = 2;
statechart
  state Chart extends State;
    State A(isInitial = true), B;
    transition A -> B action disconnect(x, y); end transition;
  end Chart;
end DisconnectsNumbers;
