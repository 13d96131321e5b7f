// reference: closed form; two pendulums released level reach the bottom after 0.591960 s, with w^2 = 2 g / L
// run: --tstop 0.591960 --tolerance 1e-8
// expect: a.w at end = -4.429447 +- 1e-4
// expect: b.w at end = -4.429447 +- 1e-4
model ArmsAtTheirLimits "Several choices of states are singular at the start"
  model Arm
    Real x, y, vx, vy, fx, fy, phi, w;
  initial equation
    y = 0;
  equation
    x = cos(phi);
    y = sin(phi);
    der(phi) = w;
    vx = der(x);
    vy = der(y);
    der(vx) = fx;
    der(vy) = fy - 9.81;
    x*fy - y*fx = 0;
  end Arm;
  Arm a, b;
end ArmsAtTheirLimits;
