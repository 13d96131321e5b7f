// reference: the primes below 20 are 2, 3, 5, 7, 11, 13, 17 and 19
// run:
// expect: count at end = 8 +- 0
// expect: total at end = 77 +- 0
model FlexibleSize
  function primes
    input Integer limit;
    output Integer found[:];
  protected
    Boolean divides;
  algorithm
    for candidate in 2:limit loop
      divides := false;
      for prime in found loop
        divides := divides or mod(candidate, prime) == 0;
      end for;
      if not divides then
        found := cat(1, found, {candidate});
      end if;
    end for;
  end primes;
  parameter Integer list[:] = primes(20);
  Integer count = size(list, 1);
  Integer total = sum(list);
end FlexibleSize;
