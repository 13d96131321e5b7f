package CheckValves
  model Ideal "It opens just above zero, so its two pieces do not quite meet"
    input Real dp;
    Real q, s;
    Boolean isOpen = s > 1e-15;
  equation
    dp = s*(if isOpen then 1/2e-6 else 1);
    q = s*(if isOpen then 1 else 1e-12);
  end Ideal;
end CheckValves;
