within Legacy;
model Base
  Parts.Wave wave(freqHz = 2);
end Base;
