// reference: closed form; in time the annotation gives v = 2 (1 + t), and z^3 + 3 z = 4 at z = 1
// run: --tstop 1
// expect: v at 1 = 4 +- 1e-9
// expect: z at 1 = 1 +- 1e-7
model NoDerivative "An annotation that omits an input holds in time, and not for Newton's method"
  function product2
    input Real u;
    input Real same "Equal to u wherever the function is differentiated in time";
    output Real y = 0;
  algorithm
    for i in 1:1 loop
      y := u*same;
    end for;
    annotation(derivative(noDerivative = same) = product2_der);
  end product2;
  function product2_der
    input Real u;
    input Real same;
    input Real du;
    output Real dy = 2*same*du;
  end product2_der;
  Real x = product2(1 + time, 1 + time);
  Real v = der(x);
  Real z(start = 3);
equation
  product2(1, z^3 + 3*z) = 4*time;
end NoDerivative;
