// reference: the examples and grammar in the documentation of Modelica.Utilities.Strings
// run: -L ../../libraries/services --tstop 1
// expect: x at end = -1250 +- 1e-12
// expect: n at end = 42 +- 1e-12
// expect: hashed at end = 1827717433 +- 1e-12
model Strings
  import Services.*;
  Real x;
  Integer n, next;
  Integer hashed = hash("this is a test");
protected
  String token;
algorithm
  assert(length("four") == 4 and skipSpace(" \t\n x", 2) == 5, "length, space");
  assert(substring("This is line 111", 9, 12) == "line" and substring("abc", 2, 9) == "bc", "part");
  assert(substring("abc", 4, 5) == "" and substring("abc", 2, 0) == "", "no part");
  assert(compare("a", "b", true) == 1 and compare("a", "B", true) == 3, "order");
  assert(compare("abc", "ABC", false) == 2, "without case");
  (next, x) := scanReal(" .5");
  assert(next == 1 and x == 0, "a Real begins with a digit");
  (next, x) := scanReal("-2", unsigned = true);
  assert(next == 1, "no sign");
  (next, x) := scanReal("a= -1.25e+3;", 3);
  assert(next == 12, "a Real");
  (next, n) := scanInteger("123.4");
  assert(next == 1 and n == 0, "a Real is no Integer");
  (next, n) := scanInteger("7", 5);
  assert(next == 5, "beyond the end");
  (next, n) := scanInteger(" +42,");
  assert(next == 5, "an Integer");
  (next, token) := scanName("  a_1.b");
  assert(next == 6 and token == "a_1", "a name");
  (next, token) := scanString(" \"a b\" c");
  assert(next == 7 and token == "a b", "a string");
  (next, token) := scanString("\"open");
  assert(next == 1 and token == "", "no end");
end Strings;
