// reference: closed form; m follows the given pressure, so the energy is the state, U = 1 + t and h = U/2
// run: --tstop 1 --stats
// expect: h at end = 1 +- 1e-6
// expect: stderr has algebraic loops: +0
model CopiedOutput "An output that copies one input does not seem to depend on the others"
  function temperature
    input Real h;
    output Real T = 0, phase = 1;
  algorithm
    for i in 1:2 loop
      T := T + h/2;
    end for;
  end temperature;
  function state
    input Real p, h;
    output Real pressure, T, phase;
  algorithm
    pressure := p;
    (T, phase) := temperature(h);
  end state;
  Real h(start = 0.5), m, U(start = 1, fixed = true), inflow;
equation
  m = state(2, h);
  U = m*h;
  der(m) = inflow;
  der(U) = 1 + inflow*h;
end CopiedOutput;
