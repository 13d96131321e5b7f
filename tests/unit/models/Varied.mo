model Varied "Each derivative takes another way from the states"
  function cubeRoot
    input Real x;
    output Real y;
  external "C" y = cbrt(x) annotation(Library = "m");
  end cubeRoot;
  parameter Boolean opaque = false annotation(Evaluate = true);
  parameter Real k = 3;
  Real a(start = 2, fixed = true), b(start = 8, fixed = true), c(start = 0, fixed = true);
  Real root(start = 0.5), p, q, power;
equation
  root^3 + root = a;
  a*p + q = b;
  p - q = time;
  der(a) = k*root*b + sin(time);
  der(b) = p;
  der(c) = power + (if opaque then cubeRoot(b) else b^(1/3));
algorithm
  power := 1;
  for i in 1:3 loop
    power := power*(if a > 0 then a else 1);
  end for;
end Varied;
