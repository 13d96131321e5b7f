// reference: the values of the modifiers, by the rules of specification 18.8.2
// run: -L ../../libraries/renamed
// expect: x at end = 6 +- 0
// expect: T at end = 8 +- 0
// expect: sines[2].y at end = 6 +- 0
// expect: plain.y at end = 4 +- 0
// expect: mine.y at end = 5 +- 0
// expect: mine.own at end = 50 +- 0
// expect: first.source.y at end = 8 +- 0
// expect: second.source.y at end = 9 +- 0
// expect: holder.wave.y at end = 3 +- 0
// expect: line.y at end = 12 +- 0
// expect: defaulted.y at end = 6 +- 0
// expect: unrelated.freqHz at end = 11 +- 0
// expect: stderr has Renamed\.mo:\d+:\d+: note: this is written for Parts 1\.1,
// expect: stderr lacks (?s)note.*note
model Renamed "Has no uses annotation, and does not translate as it is written"
  import Parts.SI.*;
  import Old = Parts.SI;
  block Mine
    extends Parts.Sine(doubled = false);
    Real own = 10*freqHz;
  end Mine;
  model Holder
    Parts.Wave wave;
  end Holder;
  record Unrelated
    Real freqHz;
  end Unrelated;
  Length x = double(x = sines[1].freqHz);
  Old.Temp_K T = Parts.SI.double(plain.freqHz);
  Parts.Sine sines[2](each freqHz = 3);
  Parts.Wave plain(freqHz = 4, colour = "red");
  Mine mine(freqHz = 5);
  Parts.Rig first(source.freqHz = 8), second(source(freqHz = 9));
  Holder holder(wave.freqHz = 3, wave.colour = "blue");
  Parts.Line line(y0 = 1 + 1, k = 2 + 3), defaulted(k = 5);
  Unrelated unrelated(freqHz = 11);
end Renamed;
