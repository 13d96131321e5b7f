package Yard
  type Track = enumeration(near, far);

  partial model Body
    parameter Real mass;
  end Body;

  model Wagon
    extends Body;
    parameter String maker;
  end Wagon;

  model Train
    Wagon wagons[3];
  end Train;
end Yard;
