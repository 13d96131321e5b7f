// reference: closed form. The first integral tends to w/(w^2 + d^2), times w. The second takes the
//   positive halves of a sine under a triangle of the area 1e-3, which give 1e-3/pi.
// run: --tstop 10
// expect: faded at end = 0.990099 +- 1e-4
// run: --tstop 10 --set w=1e6 --set d=1e5 --set burst=1
// expect: faded at end = 0.990099 +- 1e-4
// expect: rectified at end = 3.183099e-4 +- 1e-6
model FadedCarrier "A fast sine that has died away does not slow the run, and its return is seen"
  parameter Real w = 1e9, d = 1e8, burst = 0;
  Real faded(start = 0, fixed = true), rectified(start = 0, fixed = true);
equation
  der(faded) = w*exp(-d*time)*sin(w*time);
  der(rectified) = burst*max(0, 1 - abs(time - 7.3)/1e-3)*max(0, sin(w*time));
end FadedCarrier;
