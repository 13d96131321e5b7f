// reference: closed form; each state is 0 as u turns positive, and a time s later it is
//   30 (sin(s) - T cos(s) + T exp(-s/T)) / (1 + T^2)
// run: --tstart -5 --tstop 1
// expect: x[10] at end = 23.38946418 +- 1e-3
model ResetsThatEndByThemselves "Anti-windup lags, whose resets come ever closer as their input returns"
  parameter Real T[:] = 0.01:0.01:0.3;
  Real u = 30*sin(time), x[size(T, 1)](each start = 0, each fixed = true);
equation
  for i in 1:size(T, 1) loop
    T[i]*der(x[i]) = u - x[i];
    when x[i] < 0 and u - x[i] > 0 then
      reinit(x[i], 0);
    end when;
  end for;
end ResetsThatEndByThemselves;
