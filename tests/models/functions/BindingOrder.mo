// reference: n = 3, so the result is {2, 4, 6} + 3
// run:
// expect: y[3] at end = 9 +- 0
model BindingOrder "Bindings and sizes may read what is declared after them"
  function shifted
    input Real u[:];
    output Real y[n];
  protected
    Real twice[n] = factor*u;
    Real factor = n - 1;
    Integer n = size(u, 1);
  algorithm
    y := twice .+ n;
  end shifted;
  Real y[3] = shifted({1, 2, 3}*time);
end BindingOrder;
