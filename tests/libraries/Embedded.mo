model Embedded "Something of each kind that a client may set"
  parameter Real rate(min = -5) = 1;
  parameter Real twice = 2 * rate;
  parameter Real gains[2, 2] = [1, 2; 3, rate];
  parameter Integer size = 2;
  parameter Integer steps = 1;
  parameter Boolean is_on = false;
  parameter Real found(fixed = false);
  final parameter Real kept = 1;
  input Real u(start = 0.5);
  input Boolean gate;
  Real x(start = twice, fixed = true);
  Real y[size](each fixed = true);
  Real z(start = 0, fixed = true);
  Real root(start = 1);
  Real shown = if is_on then steps else 0;
  Integer openings(start = 0, fixed = true);
  Real sum_of(start = 1);
initial equation
  found = 3 * rate;
equation
  der(x) = twice;
  der(y) = {gains[2, 1], gains[2, 2]};
  der(z) = u;
  root ^ 2 = 4;
  when gate then
    openings = pre(openings) + 1;
  end when;
algorithm
  sum_of := sum_of + time;
  annotation(experiment(StopTime = 3));
end Embedded;
