// reference: closed form; the two turns must add up to none, so free.angle = -0.5 t
// run: --tstop 1
// expect: free.angle at 1 = -0.5 +- 1e-7
// expect: free.forward at 1 = 0 +- 0
// expect: driven.forward at 1 = 1 +- 0
model CutLoop "Two numbers stand for one angle, so a loop needs one constraint and not two"
  record Direction
    Real c(start = 1), s;
    function equalityConstraint
      input Direction a, b;
      output Real residue[1];
    algorithm
      residue := {a.c*b.s - a.s*b.c};
    end equalityConstraint;
  end Direction;
  connector Frame
    Direction d;
    flow Real torque;
  end Frame;
  model Ground
    Frame frame;
  equation
    Connections.root(frame.d);
    frame.d = Direction(1, 0);
  end Ground;
  partial model Turn
    Frame a, b;
    Real angle;
    Boolean forward = Connections.rooted(a.d);
  equation
    Connections.branch(a.d, b.d);
    b.d.c = a.d.c*cos(angle) - a.d.s*sin(angle);
    b.d.s = a.d.s*cos(angle) + a.d.c*sin(angle);
    a.torque + b.torque = 0;
  end Turn;
  model Driven
    extends Turn(angle = 0.5*time);
  end Driven;
  model Free
    extends Turn;
  equation
    a.torque = 0;
  end Free;
  Ground ground;
  Driven driven;
  Free free;
equation
  connect(ground.frame, driven.a);
  connect(free.b, ground.frame);
  connect(driven.b, free.a);
end CutLoop;
