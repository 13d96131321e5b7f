// reference: closed form; "CO2" is the second name, and the lookup that would fail is never reached
// run: --tstop 1
// expect: y at end = 20 +- 0
model IndexFromName "A call with a literal name is evaluated early, but fails only if it is reached"
  constant String names[:] = {"O2", "CO2"};
  function index
    input String name;
    output Integer i = 0;
  algorithm
    for k in 1:size(names, 1) loop
      if names[k] == name then
        i := k;
      end if;
    end for;
    assert(i > 0, "there is no " + name);
  end index;
  function share
    input Real X[2], t;
    output Real y;
  algorithm
    y := if t < 2 then X[index("CO2")] else X[index("N2")];
  end share;
  Real y = share({10, 20}*time, time);
end IndexFromName;
