within Std;
package Constants "Numbers of mathematics and nature"
  constant Real pi = 2*asin(1) "Half a turn";
  constant SIunits.Angle degree = pi/180 "One degree, as in 30*degree";
  constant SIunits.Acceleration g_n = 9.80665 "Standard gravity";
  constant Real unlimited = 1e60 "A limit that no signal reaches";
end Constants;
