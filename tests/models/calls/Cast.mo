// reference: by hand
// run:
// expect: snapshot.speed at end = 3 +- 0
// expect: snapshot.shaft.angle at end = 1 +- 0
model Cast "A record's constructor takes the members that it shares with a model"
  model Shaft
    Real angle = time, torque = 5;
  end Shaft;
  model Motor
    Real current = 2, speed = 3*time;
    Shaft shaft;
  end Motor;
  record Position
    Real angle;
  end Position;
  record Snapshot
    Position shaft;
    Real speed;
  end Snapshot;
  Motor motor;
  Snapshot snapshot = Snapshot(motor);
end Cast;
