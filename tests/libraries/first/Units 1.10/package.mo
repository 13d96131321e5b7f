package Units "1.10"
  constant Integer minor = 10;
end Units;
