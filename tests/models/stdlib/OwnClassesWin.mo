// reference: by hand; the library's Ball has a mass of 0.2 kg whatever MassPoint means here.
// run: --tstop 1
// expect: table.legs at 1 = 4 +- 0
// expect: point.z at 1 = 7 +- 0
// expect: ball.x at 1 = 0.7136938681 +- 1e-05
// expect: stderr lacks warning
package SIunits
  type Count = Integer;
end SIunits;

model Table
  SIunits.Count legs = 4;
end Table;

model MassPoint
  Real z = 7;
end MassPoint;

model OwnClassesWin "The user's classes hide those of the library, which goes on using its own"
  Table table;
  MassPoint point;
  Ball ball(v_x(start = 0.1));
end OwnClassesWin;
