// reference: by hand
// run:
// expect: room.temperature at end = 293 +- 0
// expect: stderr has warning.*outer 'ambient' has no inner
model MissingInner "An outer without an inner gets one with default values"
  model Ambient
    parameter Real temperature = 293;
  end Ambient;
  model Room
    outer Ambient ambient;
    Real temperature = ambient.temperature;
  end Room;
  Room room;
end MissingInner;
