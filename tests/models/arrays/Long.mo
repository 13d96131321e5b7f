// reference: closed form, sums of the first n integers and of their squares
// run: --vars total,squares,first,ends,picked
// expect: total at end = 500500 +- 0
// expect: squares at end = 333833500 +- 0
// expect: first at end = 2 +- 0
// expect: ends at end = 1000 +- 0
// expect: picked at end = 999 +- 0
model Long "Long arrays stay loops through slices, concatenation and conditions on the iterator"
  parameter Integer n = 1000;
  Real x[n] = (1:n)*time;
  Real shifted[n] = cat(1, x[2:end], {0});
  Real mirrored[n] = {if i == n then 0 else x[n - i] for i in 1:n};
  Real total = sum(x);
  Real squares = x*x;
  Real first = shifted[1];
  Real ends = max(shifted) + min(shifted);
  Real picked = mirrored[1];
end Long;
