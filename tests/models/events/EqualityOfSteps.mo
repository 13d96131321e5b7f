// reference: closed form
// run: 
// expect: watch.at at end = 0.4 +- 1e-9
model EqualityOfSteps "A when-clause may wait for a Real that changes only at events"
  connector In = input Real;
  connector Out = output Real;
  block Step
    Out y;
  equation
    y = 2*(if time < 0.4 then 6 else 0);
  end Step;
  block Watch
    In u;
    discrete Real at(start = -1, fixed = true);
  equation
    when u == 0 then
      at = time;
    end when;
  end Watch;
  Step step;
  Watch watch;
equation
  connect(step.y, watch.u);
end EqualityOfSteps;
