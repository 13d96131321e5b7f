// reference: closed form; speed[i] = max(0, t - 100 - i / 100), so turns is the sum of
//   (1 - i / 100)^2 / 2.
// run: --tstop 101
// expect: turns at end = 3.6502 +- 1e-6
model PumpsFromRest "Speeds are solved for from pressures, which have the slope zero at rest"
  function pressure
    input Real speed;
    output Real dp;
  algorithm
    dp := if speed >= 0 then 1e5*speed^2 else -1e5*speed^2;
  end pressure;
  Real speed[8], turns(start = 0, fixed = true);
equation
  for i in 1:8 loop
    pressure(speed[i]) = 1e5*max(0, time - 100 - 0.01*i)^2;
  end for;
  der(turns) = sum(speed);
end PumpsFromRest;
