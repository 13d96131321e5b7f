// reference: the largest column sum of [1, -2; 3, t] is 4 until t = 2, and then 2 + t
// run: --tstop 5
// expect: norm at 0 = 4 +- 1e-12
// expect: norm at end = 7 +- 1e-12
model Lapack "A FORTRAN string may be a protected variable"
  function dlange
    input Real A[:, :];
    output Real norm;
  protected
    String kind = "1";
    Real work[size(A, 1)];
  external "FORTRAN 77" norm = dlange(kind, size(A, 1), size(A, 2), A, size(A, 1), work)
    annotation(Library = "lapack");
  end dlange;
  Real norm = dlange([1, -2; 3, time]);
end Lapack;
