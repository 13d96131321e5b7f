// reference: each link adds one to the first link's 1, so the last has 3000
// run:
// expect: count at end = 3 +- 0
model LongChainOfParameters "A size may lie at the end of a chain of any length"
  record Link
    parameter Integer number;
  end Link;
  Link links[3000](number = {if i == 1 then 1 else links[i - 1].number + 1 for i in 1:3000});
  Real x[div(links[3000].number, 1000)] = fill(time, size(x, 1));
  Integer count = size(x, 1);
end LongChainOfParameters;
