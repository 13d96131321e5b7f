within Std;
package Electrical "The parts of simple circuits"
  connector Pin "A terminal"
    SIunits.ElectricPotential v "Potential";
    flow SIunits.Current i "Current into the part";
  end Pin;

  partial model OnePort "A part with two pins, and one current through it"
    Pin p "The positive pin";
    Pin n "The negative pin";
    SIunits.Voltage v "Potential of p, less that of n";
    SIunits.Current i "Current from p through the part to n";
  equation
    v = p.v - n.v;
    p.i = i;
    n.i = -i;
  end OnePort;

  model Ground "The zero of potential, which every circuit needs"
    Pin p "Its pin";
  equation
    p.v = 0;
  end Ground;

  model Resistor "A linear resistor"
    extends OnePort;
    parameter SIunits.Resistance R = 1 "Resistance";
  equation
    v = R*i;
  end Resistor;

  model Capacitor "A linear capacitor"
    extends OnePort(v(start = 0));
    parameter SIunits.Capacitance C = 1 "Capacitance";
  equation
    C*der(v) = i;
  end Capacitor;

  model Inductor "A linear inductor"
    extends OnePort(i(start = 0));
    parameter SIunits.Inductance L = 1 "Inductance";
  equation
    L*der(i) = v;
  end Inductor;

  model Diode "A nearly ideal diode, which conducts from p to n"
    extends OnePort;
    parameter SIunits.Voltage Vknee = 0 "Voltage above which it conducts";
    parameter SIunits.Resistance Ron = 1e-5 "Resistance above the knee";
    parameter SIunits.Conductance Goff = 1e-5 "Conductance below the knee";
    Boolean off(start = true) "Whether it blocks";
  protected
    // Neither v nor i can tell the two steep branches apart, but the way along the curve can.
    Real s(unit = "1") "Way from the knee: in volts below it, in amperes above";
    constant SIunits.Voltage volt = 1 "The unit of that way below the knee";
    constant SIunits.Current ampere = 1 "The unit of that way above it";
  equation
    off = s < 0;
    v = Vknee + s*(if off then volt else Ron*ampere);
    i = Goff*Vknee + s*(if off then Goff*volt else ampere);
  end Diode;

  model Switch "A nearly ideal switch"
    extends OnePort;
    parameter SIunits.Resistance Ron = 1e-5 "Resistance when closed";
    parameter SIunits.Conductance Goff = 1e-5 "Conductance when open";
    Blocks.BooleanInput closed "Whether it conducts";
  equation
    i = (if closed then 1/Ron else Goff)*v;
  end Switch;

  model ConstantVoltage "A battery"
    extends OnePort;
    parameter SIunits.Voltage V = 1 "Voltage";
  equation
    v = V;
  end ConstantVoltage;

  model SineVoltage "A source of alternating voltage"
    extends OnePort;
    parameter SIunits.Voltage V = 1 "Peak voltage";
    parameter SIunits.Frequency f = 50 "Frequency";
  equation
    v = V*sin(2*Constants.pi*f*time);
  end SineVoltage;

  model SignalVoltage "A voltage that follows a signal"
    extends OnePort;
    Blocks.RealInput u(unit = "V") "The voltage";
  equation
    v = u;
  end SignalVoltage;

  model SignalCurrent "A current that follows a signal"
    extends OnePort;
    Blocks.RealInput u(unit = "A") "The current, from p through the source to n";
  equation
    i = u;
  end SignalCurrent;

  model Voltmeter "Measures a voltage, and draws no current"
    extends OnePort;
    Blocks.RealOutput y(unit = "V") "The voltage";
  equation
    y = v;
    i = 0;
  end Voltmeter;

  model Ammeter "Measures a current, and drops no voltage"
    extends OnePort;
    Blocks.RealOutput y(unit = "A") "The current";
  equation
    y = i;
    v = 0;
  end Ammeter;
end Electrical;
