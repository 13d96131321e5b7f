// reference: closed form; x[i] = t*sin(pi*i/(n + 1)) is an eigenvector of the matrix
// run: --tstop 1
// expect: x[1] at end = 0.0104369954 +- 1e-8
// expect: x[150] at end = 0.999986383 +- 1e-8
// run: --tstop 1 --set n=29
// expect: x[15] at end = 1 +- 1e-9
model TridiagonalLoop "Marching through this loop would magnify errors 3.7 times a row"
  parameter Integer n = 300;
  parameter Real angle = 2*asin(1)/(n + 1);
  Real x[n];
equation
  for i in 1:n loop
    4*x[i] - (if i > 1 then x[i - 1] else 0) - (if i < n then x[i + 1] else 0) =
      (4 - 2*cos(angle))*time*sin(i*angle);
  end for;
end TridiagonalLoop;
