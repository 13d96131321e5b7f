// reference: closed form; each of the 11 samples adds 1, with one call of the function
// run: --tstop 1.05 --profile
// expect: R[10,20] at end = 11 +- 0
// expect: n at end = 3 +- 0
// expect: stderr has % +11 .*shift
model LargeCallInWhen "A call with a large result is made once, and not for each element"
  function shift
    input Real Q[:, :];
    output Integer n;
    output Real R[size(Q, 1), size(Q, 2)];
  algorithm
    n := 3;
    for i in 1:size(Q, 1) loop R[i, :] := Q[i, :] .+ 1; end for;
  end shift;
  discrete Real Q[10, 20], R[10, 20];
  Integer n;
initial equation
  Q = zeros(10, 20); R = Q; n = 1;
equation
  when sample(0, 0.1) then
    Q = pre(R);
  end when;
  when sample(0, 0.1) then
    (n, R) = shift(Q);
  end when;
end LargeCallInWhen;
