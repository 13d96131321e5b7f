// reference: the step responses in closed form: 1.5 - exp(-t) - exp(-2 t)/2, then 1 + exp(-t),
//   then 1.5, and for the oscillator 1 - cos(t) and sin(t) + 2.
// run: --tstop 2 --tolerance 1e-9
// expect: second.y at 1 = 1.064452917 +- 1e-06
// expect: second.y at 2 = 1.355506897 +- 1e-06
// expect: lead.y at 0 = 2 +- 1e-09
// expect: lead.y at 1 = 1.367879441 +- 1e-06
// expect: plain.y at 1 = 1.5 +- 1e-12
// expect: oscillator.y[1] at 2 = 1.416146837 +- 1e-06
// expect: oscillator.y[2] at 2 = 2.909297427 +- 1e-06
// expect: stderr lacks warning
model LinearSystems
  import Std.Blocks.*;
  TransferFunction second(b = {2, 3}, a = {1, 3, 2}, u = 1);
  TransferFunction lead(b = {4, 2}, a = {2, 2}, u = 1);
  TransferFunction plain(b = {3}, a = {2}, u = 1);
  StateSpace oscillator(A = [0, 1; -1, 0], B = [0; 1], C = identity(2), D = [0; 2], u = {1});
end LinearSystems;
