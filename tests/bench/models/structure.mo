model Cell "One state, with either of two sets of equations"
  parameter Real first, period;
  Real x(start = 1, fixed = true);
  Real q;
  event Boolean flip = sample(first, period);
equation
  if Mode.Heated.active then
    der(x) = q - x;
    q^3 + q = 2 + sin(time);
  else
    der(x) = -q;
    q = 0.5*x;
  end if;
statechart
  state Mode extends State;
    State Cooled(isInitial = true), Heated;
    transition Cooled -> Heated event flip end transition;
    transition Heated -> Cooled event flip end transition;
  end Mode;
end Cell;

model Counter "Ten cells count in Gray code: each millisecond one flips, through 2^bits structures"
  parameter Integer bits = 10;
  Cell cell[10](
    first = {if i <= bits then 1e-3*2^(i - 1) else 1e9 for i in 1:10},
    period = {1e-3*2^min(i, bits - 1) for i in 1:10});
end Counter;

model Ball
  parameter Real height = 1;
  Real h(start = height, fixed = true), v(start = 0, fixed = true);
equation
  der(h) = v;
  der(v) = -9.81;
  when h < 0 then
    reinit(v, -pre(v));
  end when;
end Ball;

model Declared
  Ball ball[10](height = {1 + i/7 for i in 1:10});
end Declared;

model Dynamic "The same ten balls, spread among a thousand"
  dynamic Ball ball[1000];
statechart
  state Juggler extends State;
    entry action
      for i in 1:10 loop
        ball[100*i] := new Ball(height = 1 + i/7);
        add(ball[100*i]);
      end for;
    end entry;
  end Juggler;
end Dynamic;

model Churn "Each millisecond a new ball comes, and half-way to the next it goes"
  dynamic Ball ball;
  event Boolean tick = sample(0, 0.5e-3);
statechart
  state Hand extends State;
    State Empty(isInitial = true), Full;
    transition Empty -> Full event tick action
      ball := new Ball(height = 2 + sin(time));
      add(ball);
    end transition;
    transition Full -> Empty event tick action remove(ball); end transition;
  end Hand;
end Churn;
