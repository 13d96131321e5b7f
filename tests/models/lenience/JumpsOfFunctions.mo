// reference: closed form; the lines t and 0.3 cross at 0.3, so each integral has a kink there
// run: JumpsOfFunctions.List
// expect: which at 0.2 = 2 +- 0
// expect: which at end = 1 +- 0
// expect: area at end = 1.3 +- 1e-6
// expect: stderr lacks warning
// run: JumpsOfFunctions.Algorithm
// expect: which at end = 1 +- 0
// run: JumpsOfFunctions.Single
// expect: area at end = 0.7 +- 1e-6
// expect: ranks[12] at 0.5 = 0 +- 0
// expect: ranks[12] at end = 1 +- 0
// expect: stderr has warning: a value of type Boolean
// run: JumpsOfFunctions.Single --strict
// expect: exit 1
package JumpsOfFunctions "Integers and Booleans follow the functions that compute them"
  function largest
    input Real a, b;
    output Real value = max(a, b);
    output Integer which = if a > b then 1 else 2;
  algorithm
  end largest;
  function exceeds
    input Real a, b;
    output Boolean y = a > b;
  algorithm
  end exceeds;
  function passed
    input Real t;
    output Integer y[12] = {if t > i/20 then 1 else 0 for i in 1:12};
  algorithm
  end passed;
  model List
    Real value, area(start = 0, fixed = true);
    Integer which;
  equation
    (value, which) = largest(time, 0.3);
    der(area) = which;
  end List;
  model Algorithm
    Real value;
    Integer which;
  algorithm
    (value, which) := largest(time, 0.3);
  end Algorithm;
  model Single
    Boolean late = exceeds(time, 0.3);
    Integer ranks[12];
    Real area(start = 0, fixed = true);
  equation
    passed(time) = ranks;
    der(area) = if late then 1 else 0;
  end Single;
end JumpsOfFunctions;
