// reference: closed form; without capacitance u = 1 at once, and with it u = 1 - exp(-t)
// run: --tstop 1
// expect: u at 0 = 1 +- 1e-12
// expect: i at end = 0 +- 1e-12
// run: --tstop 1 --tolerance 1e-8 --set C=1
// expect: u at end = 0.6321205588 +- 1e-6
model ZeroThroughFunction "A function gives a capacitance of zero, whichever branch it takes"
  function depletion
    input Real C, u;
    output Real capacitance, charge;
  algorithm
    if u < 2 then
      capacitance := C;
    else
      capacitance := C*sqrt(u - 1);
    end if;
    charge := capacitance*u;
  end depletion;

  function junction
    input Real C, u;
    input Boolean has_stray;
    output Real capacitance;
  algorithm
    (capacitance, ) := depletion(C, u);
    if has_stray then
      capacitance := capacitance + 1;
    end if;
  end junction;

  parameter Real C = 0;
  parameter Boolean has_stray = false;
  Real u(start = 0, fixed = C > 0), i, capacitance;
equation
  capacitance = junction(C, u, has_stray);
  1 - u = i;
  i = capacitance*der(u);
end ZeroThroughFunction;
