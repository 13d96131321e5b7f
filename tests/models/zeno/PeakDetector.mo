// reference: closed form; x = sin(t), so the signal peaks at 2 when t = pi/2, and at 10 once doubled
// run: --tstop 9 --stats
// expect: peak at 0.9 = 1.26397712 +- 1e-5
// expect: peak at 6 = 2 +- 1e-5
// expect: peak at end = 10 +- 1e-4
// expect: stderr has state events: +[12]?[0-9]\n
model PeakDetector "one side of the relation holds the model on its surface"
  Real x(start = 0, fixed = true), v(start = 1, fixed = true);
  Real signal = x ^ 3 + x;
  Real peak(start = 0, fixed = true);
equation
  der(x) = v;
  der(v) = -x;
  der(peak) = if signal > peak then max(0, der(signal)) else 0;
  when time > 6.283185307179586 then
    reinit(v, 2 * v);
  end when;
end PeakDetector;
