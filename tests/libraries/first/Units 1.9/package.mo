package Units "1.9"
  constant Integer minor = 9;
end Units;
