// run:
// expect: exit 1
// expect: stderr has 'step' belongs to the enclosing class
model EnclosingParameterInSize "A function with a wrong name in it is not run to find a size"
  function multiples
    input Integer limit;
    output Integer found[:];
  algorithm
    for i in 1:limit loop
      if mod(i, step) == 0 then
        found := cat(1, found, {i});
      end if;
    end for;
  end multiples;
  parameter Integer step = 3;
  Integer kept[:] = multiples(10);
end EnclosingParameterInSize;
