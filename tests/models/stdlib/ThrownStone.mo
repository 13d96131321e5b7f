// reference: closed form, a parabola.
// run: --tstop 2
// expect: x at 2 = 17.32050808 +- 0.0001
// expect: y at 2 = -9.6133 +- 0.0001
// expect: stderr lacks warning
model ThrownStone "MassPoint and SIunits need no import"
  import Std.Constants.*;
  extends MassPoint(x(start = 0, fixed = true), y(start = 0, fixed = true));
  SIunits.Velocity v_x(start = 10*cos(30*degree), fixed = true), v_y(start = 5, fixed = true);
equation
  der({x, y}) = {v_x, v_y};
  m*der({v_x, v_y}) = {0, -m*g_n};
end ThrownStone;
