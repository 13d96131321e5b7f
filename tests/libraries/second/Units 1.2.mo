package Units "1.2"
  constant Integer minor = 2;
end Units;
