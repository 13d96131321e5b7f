model Crowded
end Crowded;

model Guest
end Guest;
