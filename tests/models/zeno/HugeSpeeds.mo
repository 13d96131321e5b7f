// reference: closed form; it falls for 1 ns, and its bounces end after 1 + 2*0.2/0.8 = 1.5 ns
// run: --tstop 5e-9
// expect: h at end = -3e6 +- 1
// expect: stderr has pile up at time 1\.(5|49).*e-09.*rests
model HugeSpeeds "rests, though its impact also asks for the sign of a speed that has been 2e16"
  Real h(start = 7e6, fixed = true), v(start = 0, fixed = true);
equation
  der(h) = v;
  der(v) = -2e25;
  when h <= -3e6 and v < 0 then
    reinit(v, -0.2*pre(v));
  end when;
end HugeSpeeds;
