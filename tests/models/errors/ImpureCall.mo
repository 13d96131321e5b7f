// reference: specification 12.3, which lists the places where an impure function may be called
// run:
// expect: stderr has ImpureCall.mo:18:\d+: warning: 'draw' is impure
// expect: stderr has ImpureCall.mo:30:\d+: warning: 'draw' is impure
// expect: stderr has ImpureCall.mo:34:\d+: warning: 'draw' is impure
// expect: stderr lacks ImpureCall.mo:(25|28|29|32|35|37):
// expect: f at end = 4 +- 1e-12
model ImpureCall
  impure function draw
    input Real u;
    output Real y = 2 * u;
  end draw;

  function careless
    input Real u;
    output Real y;
  algorithm
    y := draw(u);
  end careless;

  impure function careful
    input Real u;
    output Real y;
  algorithm
    y := draw(u);
  end careful;

  parameter Real a = draw(1);
  Real b = pure(careful(time));
  Real c = draw(time), d, e, f, g = careless(time);
initial equation
  f = draw(0);
equation
  d = draw(time);
  e = pure(draw(time));
  when time > 0.5 then
    f = draw(a);
  end when;
end ImpureCall;
