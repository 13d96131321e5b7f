within Std;
package SIunits "Types with the units of the International System"
  // Space and time
  type Angle = Real(unit = "rad") "Plane angle";
  type SolidAngle = Real(unit = "sr") "Solid angle";
  type Length = Real(unit = "m") "Length";
  type Position = Real(unit = "m") "Position along an axis";
  type Distance = Real(unit = "m") "Distance";
  type Height = Real(unit = "m") "Height";
  type Radius = Real(unit = "m") "Radius";
  type Diameter = Real(unit = "m") "Diameter";
  type Thickness = Real(unit = "m") "Thickness";
  type Area = Real(unit = "m2") "Area";
  type Volume = Real(unit = "m3") "Volume";
  type Time = Real(unit = "s") "Time";
  type Duration = Real(unit = "s") "Length of time";
  type Period = Real(unit = "s") "Time of one cycle";
  type Frequency = Real(unit = "Hz") "Cycles per second";
  type AngularFrequency = Real(unit = "rad/s") "Radians per second of an oscillation";
  type Velocity = Real(unit = "m/s") "Velocity";
  type Acceleration = Real(unit = "m/s2") "Acceleration";
  type AngularVelocity = Real(unit = "rad/s") "Angular velocity";
  type AngularAcceleration = Real(unit = "rad/s2") "Angular acceleration";

  // Mechanics
  type Mass = Real(unit = "kg") "Mass";
  type Density = Real(unit = "kg/m3") "Mass per volume";
  type Momentum = Real(unit = "kg.m/s") "Momentum";
  type Impulse = Real(unit = "N.s") "Force summed over time";
  type AngularMomentum = Real(unit = "kg.m2/s") "Angular momentum";
  type Inertia = Real(unit = "kg.m2") "Moment of inertia";
  type MomentOfInertia = Real(unit = "kg.m2") "Moment of inertia";
  type Force = Real(unit = "N") "Force";
  type Weight = Real(unit = "N") "Force of gravity";
  type Torque = Real(unit = "N.m") "Torque";
  type Pressure = Real(unit = "Pa") "Pressure";
  type AbsolutePressure = Real(unit = "Pa") "Pressure above vacuum";
  type Stress = Real(unit = "Pa") "Force per area within a solid";
  type ModulusOfElasticity = Real(unit = "Pa") "Young's modulus";
  type SecondMomentOfArea = Real(unit = "m4") "Resistance of a cross-section to bending";
  type TranslationalSpringConstant = Real(unit = "N/m") "Force per extension";
  type TranslationalDampingConstant = Real(unit = "N.s/m") "Force per velocity";
  type RotationalSpringConstant = Real(unit = "N.m/rad") "Torque per angle";
  type RotationalDampingConstant = Real(unit = "N.m.s/rad") "Torque per angular velocity";
  type CoefficientOfFriction = Real(unit = "1") "Friction force per normal force";
  type DynamicViscosity = Real(unit = "Pa.s") "Shear stress per shear rate";
  type KinematicViscosity = Real(unit = "m2/s") "Dynamic viscosity per density";
  type Energy = Real(unit = "J") "Energy";
  type Work = Real(unit = "J") "Work";
  type Power = Real(unit = "W") "Energy per time";
  type Efficiency = Real(unit = "1") "Useful share of a power";
  type MassFlowRate = Real(unit = "kg/s") "Mass per time";
  type VolumeFlowRate = Real(unit = "m3/s") "Volume per time";

  // Heat
  type Temperature = Real(unit = "K") "Temperature above absolute zero";
  type ThermodynamicTemperature = Real(unit = "K") "Temperature above absolute zero";
  type CelsiusTemperature = Real(unit = "degC") "Temperature above the ice point";
  type TemperatureDifference = Real(unit = "K") "Difference of two temperatures";
  type Heat = Real(unit = "J") "Heat";
  type HeatFlowRate = Real(unit = "W") "Heat per time";
  type HeatFlux = Real(unit = "W/m2") "Heat per time and area";
  type HeatCapacity = Real(unit = "J/K") "Heat per rise in temperature";
  type SpecificHeatCapacity = Real(unit = "J/(kg.K)") "Heat capacity per mass";
  type SpecificEnthalpy = Real(unit = "J/kg") "Enthalpy per mass";
  type Entropy = Real(unit = "J/K") "Entropy";
  type ThermalConductance = Real(unit = "W/K") "Heat flow per temperature difference";
  type ThermalResistance = Real(unit = "K/W") "Temperature difference per heat flow";
  type ThermalConductivity = Real(unit = "W/(m.K)") "Heat flux per temperature gradient";
  type CoefficientOfHeatTransfer = Real(unit = "W/(m2.K)") "Heat flux per temperature difference";

  // Electricity and magnetism
  type Current = Real(unit = "A") "Electric current";
  type ElectricCurrent = Real(unit = "A") "Electric current";
  type Charge = Real(unit = "C") "Electric charge";
  type ElectricCharge = Real(unit = "C") "Electric charge";
  type Voltage = Real(unit = "V") "Difference of electric potentials";
  type ElectricPotential = Real(unit = "V") "Electric potential";
  type Resistance = Real(unit = "Ohm") "Voltage per current";
  type Conductance = Real(unit = "S") "Current per voltage";
  type Capacitance = Real(unit = "F") "Charge per voltage";
  type Inductance = Real(unit = "H") "Magnetic flux per current";
  type MagneticFlux = Real(unit = "Wb") "Magnetic flux";
  type MagneticFluxDensity = Real(unit = "T") "Magnetic flux per area";

  // Substance and light
  type AmountOfSubstance = Real(unit = "mol") "Amount of substance";
  type MolarMass = Real(unit = "kg/mol") "Mass per amount of substance";
  type Concentration = Real(unit = "mol/m3") "Amount of substance per volume";
  type LuminousIntensity = Real(unit = "cd") "Luminous intensity";
end SIunits;
