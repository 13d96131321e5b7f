// reference: by hand, 4 + 3 + 2 + 1
// run:
// expect: chain.total at end = 10 +- 0
// run: --set chain.n=100000
// expect: exit 1
// expect: stderr has deeper than the limit
model EndingRecursion "A class may hold itself where a size ends the recursion"
  model Link
    parameter Integer n;
    Link rest[if n > 1 then 1 else 0](each n = n - 1);
    Real total;
  equation
    if n > 1 then
      total = n + rest[1].total;
    else
      total = n;
    end if;
  end Link;
  Link chain(n = 4);
end EndingRecursion;
