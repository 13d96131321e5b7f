// reference: Newton's method on all 12 unknowns from the same start, 0, in Python
// run: --tstop 1
// expect: cell[12].c at end = 0.008364256 +- 1e-8
model ReactorOfCells "A chain of components is not solved by shooting from one end"
  connector Face
    Real c;
    flow Real q;
  end Face;
  model Cell
    Face left, right;
    Real c;
  equation
    left.q = left.c - c;
    right.c = c;
    left.q + right.q = 6.25*c^2;
  end Cell;
  model Surface
    Face face(c = 1);
  end Surface;
  Surface surface;
  Cell cell[12];
equation
  connect(surface.face, cell[1].left);
  for i in 1:11 loop
    connect(cell[i].right, cell[i + 1].left);
  end for;
end ReactorOfCells;
