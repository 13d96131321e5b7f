// reference: RK4 with 400,000 steps, in Python
// run: --tstop 10
// expect: v at end = 323.426601 +- 0.05
model PeakDetector "A diode written with max() charges a capacitor from the mains"
  Real u = 325*sin(2*3.141592653589793*50*time);
  Real v(start = 0, fixed = true);
equation
  1e-3*der(v) = max(0, u - v)/10 - v/1e5;
end PeakDetector;
