// reference: the connect passes the root's direction on
// run:
// expect: b.direction[2] at end = 0.841470984808 +- 1e-9
// expect: chosen at end = 1 +- 0
model OverdeterminedArrayType
  type Pair = Real[2];
  type Direction
    extends Pair;
    function equalityConstraint
      input Real a[2], b[2];
      output Real residue[1] = {a[1]*b[2] - a[2]*b[1]};
    end equalityConstraint;
  end Direction;
  connector Shaft
    Direction direction;
    flow Real torque;
  end Shaft;
  model Drive
    Shaft shaft;
  equation
    Connections.root(shaft.direction);
    shaft.direction = {cos(time), sin(time)};
  end Drive;
  Drive drive;
  Shaft b;
  Boolean chosen = Connections.isRoot(drive.shaft.direction);
equation
  connect(drive.shaft, b);
end OverdeterminedArrayType;
