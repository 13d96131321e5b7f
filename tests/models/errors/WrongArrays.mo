// Each model misuses an array in one way.
// run: NoSuchDimension
// expect: exit 1
// expect: stderr has 'x' has no dimension 2, only 1
// run: ShortLinspace
// expect: exit 1
// expect: stderr has 'linspace' needs at least 2 points
// run: ScalarOfMany
// expect: exit 1
// expect: stderr has 'scalar'
// run: PromotedDown
// expect: exit 1
// expect: stderr has no more dimensions than are asked for
// run: NegativePower
// expect: exit 1
// expect: stderr has exponent of a matrix cannot be negative
// run: NegativeSize
// expect: exit 1
// expect: stderr has size of an array is -1, but cannot be negative
// run: SizeFromNothing
// expect: exit 1
// expect: stderr has size of 'x' is ':', but it has no value
// run: SizeFromScalar
// expect: exit 1
// expect: stderr has 'x' has 1 dimension, but its value is a
// run: ZeroStep
// expect: exit 1
// expect: stderr has step of a range cannot be zero
// run: RangeOfStrings
// expect: exit 1
// expect: stderr has range cannot run over
// run: SubscriptOnScalar
// expect: exit 1
// expect: stderr has 'x' is not an array, so it takes no subscript
// run: TooManySubscripts
// expect: exit 1
// expect: stderr has 'x' has 1 dimension, but 2 subscripts
// run: BadJoin
// expect: exit 1
// expect: stderr has cannot be joined along dimension 1
// run: BadCross
// expect: exit 1
// expect: stderr has a vector of 3 elements
// run: BadSymmetric
// expect: exit 1
// expect: stderr has a square matrix
// run: UnequalArguments
// expect: exit 1
// expect: stderr has 'atan2' must have one size
// run: TwoRanges
// expect: exit 1
// expect: stderr has 'i' has no one range
// run: NoRange
// expect: exit 1
// expect: stderr has range of 'i' cannot be deduced
// run: MatrixAsRange
// expect: exit 1
// expect: stderr has range of 'i' must be a vector
// run: ForInSine
// expect: exit 1
// expect: stderr has only sum, product, min, max and array take 'for'
// run: LongLoopOverruns
// expect: exit 1
// expect: stderr has subscript.* 21.* 20

model NoSuchDimension
  Real x[2] = {1, 2};
  Integer n = size(x, 2);
end NoSuchDimension;

model ShortLinspace
  Real x[1] = linspace(0, 1, 1);
end ShortLinspace;

model ScalarOfMany
  Real x = scalar({1, 2});
end ScalarOfMany;

model PromotedDown
  Real x[2] = promote([1, 2; 3, 4], 1);
end PromotedDown;

model NegativePower
  Real x[2, 2] = [1, 2; 3, 4]^(-1);
end NegativePower;

model NegativeSize
  parameter Integer n = 0;
  Real x[n - 1];
end NegativeSize;

model SizeFromNothing
  Real x[:];
end SizeFromNothing;

model SizeFromScalar
  Real x[:] = 1;
end SizeFromScalar;

model ZeroStep
  Integer x[:] = 1:0:3;
end ZeroStep;

model RangeOfStrings
  String x[:] = "a":"c";
end RangeOfStrings;

model SubscriptOnScalar
  Real x = 1, y = x[1];
end SubscriptOnScalar;

model TooManySubscripts
  Real x[2] = {1, 2}, y = x[1, 1];
end TooManySubscripts;

model BadJoin
  Real x[:, :] = [1, 2; 3];
end BadJoin;

model BadCross
  Real x[:] = cross({1, 2}, {3, 4});
end BadCross;

model BadSymmetric
  Real x[:, :] = symmetric([1, 2, 3; 4, 5, 6]);
end BadSymmetric;

model UnequalArguments
  Real x[2] = atan2({1, 2}, {1, 2, 3});
end UnequalArguments;

model TwoRanges
  Real x[2], y[3] = {1, 2, 3};
equation
  for i loop
    x[i] = y[i];
  end for;
end TwoRanges;

model NoRange
  Real x = sum(i for i);
end NoRange;

model MatrixAsRange
  Real x = sum(i for i in [1, 2; 3, 4]);
end MatrixAsRange;

model ForInSine
  Real x = sin(i for i in 1:3);
end ForInSine;

model LongLoopOverruns
  Real x[20], y[20] = fill(time, 20);
equation
  for i in 1:20 loop
    x[i] = y[i + 1];
  end for;
end LongLoopOverruns;
