// reference: dual numbers carry a derivative; f = 3 x^2 - x has f(2) = 10 and f'(2) = 11
// run:
// expect: f.value at end = 10 +- 0
// expect: f.slope at end = 11 +- 0
// expect: total.value at end = 12 +- 0
// expect: rows[2].slope at end = 11 +- 0
// expect: isWritten at end = 1 +- 0
package Numbers
  operator record Dual
    Real value, slope;
    encapsulated operator function 'constructor'
      import Numbers.Dual;
      input Real value, slope = 0;
      output Dual d(value = value, slope = slope);
    end 'constructor';
    encapsulated operator function '+'
      import Numbers.Dual;
      input Dual a, b;
      output Dual d = Dual(a.value + b.value, a.slope + b.slope);
    end '+';
    encapsulated operator '-'
      import Numbers.Dual;
      function negate
        input Dual a;
        output Dual d = Dual(-a.value, -a.slope);
      end negate;
      function subtract
        input Dual a, b;
        output Dual d = a + (-b);
      end subtract;
    end '-';
    encapsulated operator function '*'
      import Numbers.Dual;
      input Dual a, b;
      output Dual d = Dual(a.value*b.value, a.slope*b.value + a.value*b.slope);
    end '*';
    encapsulated operator function 'String'
      import Numbers.Dual;
      input Dual a;
      output String text = String(a.value) + "+" + String(a.slope) + "h";
    end 'String';
  end Dual;
end Numbers;

model Operators "Overloaded operators, with implicit construction and over arrays"
  import Numbers.Dual;
  Dual x = Dual(2*time, 1);
  Dual f = 3*x*x - x;
  Dual total = sum({x, f});
  Dual rows[2] = [1, 0; 0, 1]*{x, f};
  Boolean isWritten = String(Dual(4)) == "4+0h";
end Operators;
