// reference: closed form; u stays below 2, so the capacitance is 1 and u = 1 - exp(-t)
// run: --tstop 1 --tolerance 1e-8
// expect: u at end = 0.6321205588 +- 1e-6
model ZeroInOneBranch "A capacitance that a function may set to zero, or not, keeps its state"
  function junction
    input Real C, u;
    output Real capacitance;
  algorithm
    capacitance := C;
    if u < 2 then
      capacitance := capacitance + 1;
    end if;
  end junction;

  parameter Real C = 0;
  Real u(start = 0, fixed = true), capacitance = junction(C, u);
equation
  1 - u = capacitance*der(u);
end ZeroInOneBranch;
