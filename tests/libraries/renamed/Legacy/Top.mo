within Legacy;
model Top
  extends Base(wave(freqHz = 7));
  SI.Temp_K T = wave.freqHz;
end Top;
