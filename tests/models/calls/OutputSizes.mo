// reference: by hand
// run:
// expect: padded[3] at end = 0 +- 0
// expect: count at end = 5 +- 0
// expect: kept[2] at end = 4 +- 0
model OutputSizes "The size of a result follows from the arguments, or from running the function"
  function pad
    input Real v[:];
    input Integer extra;
    output Real y[size(v, 1) + extra] = cat(1, v, zeros(extra));
  end pad;
  function evens
    input Integer v[:];
    output Integer y[:];
  algorithm
    for item in v loop
      if mod(item, 2) == 0 then
        y := cat(1, y, {item});
      end if;
    end for;
  end evens;
  parameter Integer extra = 3;
  Real padded[:] = pad({time, 2}, extra);
  Integer count = size(padded, 1);
  Integer kept[:] = evens(1:5);
end OutputSizes;
