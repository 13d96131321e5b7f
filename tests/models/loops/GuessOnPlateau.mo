// reference: closed form; 190 + 40 sqrt(h - 5) = 200 gives h = 5.0625
// run: --tstop 1
// expect: h at end = 5.0625 +- 1e-9
model GuessOnPlateau "The guess lies where the function is flat, and Newton's steps from afar lead back there"
  function temperature
    input Real h;
    output Real T;
  algorithm
    T := if h < 5 then 190 else 190 + 40*sqrt(h - 5);
  end temperature;
  Real h(start = 3);
equation
  temperature(h) = 200;
end GuessOnPlateau;
