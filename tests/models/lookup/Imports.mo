// reference: by hand
// run:
// expect: sum at end = 4321 +- 0
package Numbers
  constant Real one = 1;
  constant Real twenty = 20;
  package Large
    constant Real hundreds = 300;
    constant Real thousands = 4000;
    constant Real one = -1 "Hidden by the import of that name";
  end Large;
end Numbers;

encapsulated model Imports "Each kind of import reaches out of an encapsulated class"
  import Numbers.{one, twenty};
  import Big = Numbers.Large;
  import Numbers.Large.*;
  Real sum = one + twenty + Big.hundreds + thousands;
end Imports;
