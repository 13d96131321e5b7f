// reference: by hand, with numbers a + b e for which e^2 = 0
// run:
// expect: total.a at end = 6 +- 1e-12
// expect: total.b at end = 60 +- 1e-12
// expect: none.a at end = 0 +- 0
// expect: image[1].a at end = 5 +- 1e-12
// expect: image[2].b at end = 220 +- 1e-12
// expect: rate at end = 2 +- 1e-12
model SumOfRecords "Sums and matrix products of operator records whose number a function does not know"
  operator record Dual
    Real a, b;
    encapsulated operator function '0'
      import SumOfRecords.Dual;
      output Dual zero = Dual(0, 0);
    end '0';
    encapsulated operator function '+'
      import SumOfRecords.Dual;
      input Dual x, y;
      output Dual z = Dual(x.a + y.a, x.b + y.b);
    end '+';
    encapsulated operator function '*'
      import SumOfRecords.Dual;
      input Dual x, y;
      output Dual z = Dual(x.a*y.a, x.a*y.b + x.b*y.a);
    end '*';
  end Dual;

  function firstTerms
    input Dual terms[:];
    input Integer n;
    output Dual total = sum(terms[i] for i in 1:n);
  end firstTerms;

  function apply
    input Dual A[:, :], x[size(A, 2)];
    output Dual y[size(A, 1)] = A*x;
  end apply;

  Dual v[3] = {Dual(1, 10), Dual(2*time, 20), Dual(3, 30)};
  Dual total = firstTerms(v, 3), none = firstTerms(v, 0);
  Dual image[2] = apply([v[1], v[2]; v[3], Dual(4, 40)], v[1:2]);
  Real rate = der(total.a);
end SumOfRecords;
