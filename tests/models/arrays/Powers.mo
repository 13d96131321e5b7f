// reference: Fibonacci numbers; (2 I)^10 = 1024 I; the derivative of t^3
// run: --vars fibonacci,total,slope
// expect: fibonacci at 0.25 = 0 +- 0
// expect: fibonacci at end = 6765 +- 0
// expect: total at end = 12288 +- 0
// expect: slope at end = 3 +- 1e-12
model Powers "Powers of a matrix: large, varying and differentiated"
  parameter Real doubling[12, 12] = 2*identity(12);
  parameter Real tenth[12, 12] = doubling^10;
  parameter Integer three = 3;
  Integer n = if time < 0.5 then 0 else 20;
  Integer pair[2, 2] = [1, 1; 1, 0]^n;
  Integer fibonacci = pair[1, 2];
  Real total = sum(tenth);
  Real cube[2, 2] = [time, 1; 0, 1]^three;
  Real slope = der(cube[1, 1]);
end Powers;
