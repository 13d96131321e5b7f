package Motors "A library that counts on 0 / 0 being 0 at the start"
  model Rotor
    parameter Real offset = 0;
    Real w(start = 0, fixed = true);
    Real power = 3 * w + offset, torque;
  equation
    power = w * torque;
    der(w) = 5 - torque;
  end Rotor;
end Motors;
