// reference: specification 4.7; Ground has p.v to determine
// run:
// expect: exit 1
// expect: stderr has 'ground' has 0 equations and needs 1
// expect: stderr has add an equation to 'Ground'
model ComponentWithoutEquations
  connector Pin
    Real v;
    flow Real i;
  end Pin;

  model Ground
    Pin p;
  end Ground;

  Ground ground;
end ComponentWithoutEquations;
