// run:
// expect: exit 1
// expect: stderr has BeyondTheOuter\.mo:15:.*'Weather'.*no member 'wind'
// expect: stderr lacks not declared
model BeyondTheOuter "What only the inner's class has cannot be reached through the outer"
  model Weather
    Real temperature = 280;
  end Weather;
  model Storm
    extends Weather;
    Real wind = 30;
  end Storm;
  model Kite
    outer Weather weather;
    Real pull = weather.wind;
  end Kite;
  inner Storm weather;
  Kite kite;
end BeyondTheOuter;
