within Std;
package Flight "Aircraft and a rocket"
  model Aircraft "A fuselage between two elastic wings, of which a gust lifts the right"
    parameter SIunits.Mass m = 3000 "Mass of a wing; the fuselage has four times as much";
    parameter SIunits.ModulusOfElasticity E = 6.9e9 "Modulus of elasticity of the wings";
    parameter SIunits.SecondMomentOfArea I = 5.2e-6 "Second moment of a wing's cross-section";
    parameter SIunits.Length L = 2 "Length of a wing";
    final parameter SIunits.TranslationalSpringConstant k = 3*E*I/L^3
      "Stiffness of a wing, as a cantilever";
    Blocks.RealInput gust(unit = "N") "Upward force on the right wing";
    Blocks.RealOutput xf(unit = "m", start = 0, fixed = true) "Height of the fuselage";
    SIunits.Position xl(start = 0, fixed = true) "Height of the left wing";
    SIunits.Position xr(start = 0, fixed = true) "Height of the right wing";
    SIunits.Velocity vf(start = 0, fixed = true) "Upward speed of the fuselage";
    SIunits.Velocity vl(start = 0, fixed = true) "Upward speed of the left wing";
    SIunits.Velocity vr(start = 0, fixed = true) "Upward speed of the right wing";
  equation
    der(xf) = vf;
    der(xl) = vl;
    der(xr) = vr;
    4*m*der(vf) = k*(xl - xf) + k*(xr - xf);
    m*der(vl) = k*(xf - xl);
    m*der(vr) = k*(xf - xr) + gust;
  end Aircraft;

  model PointMassAircraft "Flight at a fixed angle of attack, which shows the phugoid"
    extends Bodies.MassPoint(m = 1000, x(start = 0, fixed = true), y(start = 1000, fixed = true));
    parameter SIunits.Area S = 16 "Wing area";
    parameter Real C_L(unit = "1") = 0.4 "Lift coefficient";
    parameter Real C_D(unit = "1") = 0.04 "Drag coefficient";
    parameter SIunits.Density rho = 1.225 "Density of the air";
    parameter SIunits.Acceleration g = Constants.g_n "Gravity";
    final parameter SIunits.Velocity levelSpeed = sqrt(2*m*g/(rho*S*C_L))
      "The speed at which the lift carries the weight";
    final parameter SIunits.Force levelThrust = m*g*C_D/C_L "The thrust that keeps that speed";
    Blocks.RealInput thrust(unit = "N") "Force along the flight path";
    SIunits.Velocity V(start = levelSpeed, fixed = true) "Airspeed";
    SIunits.Angle gamma(start = 0, fixed = true) "Angle of climb";
    SIunits.Force lift = rho/2*V^2*S*C_L "Force across the flight path";
    SIunits.Force drag = rho/2*V^2*S*C_D "Force against the flight path";
  equation
    der(x) = V*cos(gamma);
    der(y) = V*sin(gamma);
    m*der(V) = thrust - drag - m*g*sin(gamma);
    m*V*der(gamma) = lift - m*g*cos(gamma);
  end PointMassAircraft;

  model Rocket "A rocket in a vertical plane, with a gimballed thruster that saturates"
    extends Bodies.MassPoint(m = 2500, x(start = 0, fixed = true), y(start = 0, fixed = true));
    parameter SIunits.Inertia J = 7500 "Moment of inertia about the centre of mass";
    parameter SIunits.Length arm = 3 "From the centre of mass down to the thruster";
    parameter SIunits.Force maxThrust = 1e5 "Thrust at full throttle";
    parameter SIunits.Angle maxGimbal = 0.5 "How far the thruster swings to each side";
    parameter SIunits.Acceleration g = Constants.g_n "Gravity";
    Blocks.RealInput throttle "Share of the full thrust that is asked for; from 0 to 1 it is given";
    Blocks.RealInput steering(unit = "rad") "Angle of the thruster that is asked for";
    SIunits.Velocity v_x(start = 0, fixed = true) "Velocity, to the right";
    SIunits.Velocity v_y(start = 0, fixed = true) "Velocity, upward";
    SIunits.Angle tilt(start = 0, fixed = true) "Lean of the nose from upright, to the right";
    SIunits.AngularVelocity w(start = 0, fixed = true) "Rate of the tilt";
    SIunits.Force thrust "Force of the thruster";
    SIunits.Angle gimbal "Angle of the thrust from the rocket's axis, to the right";
  equation
    thrust = maxThrust*(if throttle > 1 then 1 elseif throttle < 0 then 0 else throttle);
    gimbal = if steering > maxGimbal then maxGimbal
      elseif steering < -maxGimbal then -maxGimbal else steering;
    der(x) = v_x;
    der(y) = v_y;
    der(tilt) = w;
    m*der(v_x) = thrust*sin(tilt + gimbal);
    m*der(v_y) = thrust*cos(tilt + gimbal) - m*g;
    J*der(w) = -thrust*arm*sin(gimbal);
  end Rocket;
end Flight;
