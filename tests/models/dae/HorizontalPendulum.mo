// reference: closed form; let go from the horizontal, it passes the bottom at sqrt(2 g L) after
// K(1/2) sqrt(L / g) = 0.41858066 s
// run: --tstop 0.41858066 --tolerance 1e-9
// expect: loose.r[1] at end = 0 +- 1e-5
// expect: loose.v[1] at end = -3.13209195 +- 1e-5
// expect: allFixed.v[1] at end = -3.13209195 +- 1e-5
// expect: placed.v[1] at end = -3.13209195 +- 1e-5
// expect: atRest.v[1] at end = -3.13209195 +- 1e-5
model HorizontalPendulum "x cannot be a state at the start, however much is said about it"
  model Pendulum
    parameter Real g = 9.81, L = 0.5;
    Real r[2](start = {L, 0}), v[2], F;
  equation
    der(r) = v;
    der(v) = -r / L * F + {0, -g};
    r[1]^2 + r[2]^2 = L^2;
  end Pendulum;

  Pendulum loose;
  Pendulum allFixed(r(each fixed = true), v(each fixed = true));
  Pendulum placed(r(fixed = {true, false}));
  Pendulum atRest(r(fixed = {true, false}), v(fixed = {true, false}));
end HorizontalPendulum;
