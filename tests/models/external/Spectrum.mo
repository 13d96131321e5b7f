// reference: for n = 42 samples, a cosine of amplitude A has a bin of A n/2, and a constant c one of
// reference: c n; the library divides by the number of bins, 22
// run: -L ../../libraries/services --tstop 1
// expect: A[1] at 0 = 3.8181818181818183 +- 1e-12
// expect: A[6] at 0 = 2.8636363636363638 +- 1e-12
// expect: A[7] at 0 = 0 +- 1e-12
// expect: phi[6] at 0 = 0.7 +- 1e-12
// expect: info at 0 = 0 +- 1e-12
// expect: odd at 0 = 1 +- 1e-12
model Spectrum
  constant Real pi = 2*asin(1);
  Integer info, odd = Services.fourier({1, 2, 3});
  Real A[22], phi[22];
equation
  (info, A, phi) = Services.fourier({2 + 3*cos(2*pi*5*k/42 + 0.7) for k in 0:41});
end Spectrum;
