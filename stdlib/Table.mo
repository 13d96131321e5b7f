within;
model Table = Std.Bodies.Table "The size of a pool table, and its holes";
