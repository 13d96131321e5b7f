within;
model Ball = Std.Bodies.Ball
  "A pool ball that rolls, reflects off four borders and drops into holes";
