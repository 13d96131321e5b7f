// run: --tstop 1
// expect: exit 3
// expect: stderr has 'ModelicaRandom_xorshift1024star' is declared with other arguments
model WronglyDeclared "The state is too short for the function, which must not read beyond it"
  function draw
    input Integer state[2];
    output Real y;
    output Integer next[2];
  external "C" ModelicaRandom_xorshift1024star(state, next, y);
  end draw;
  Real y = draw({1, integer(time)});
end WronglyDeclared;
