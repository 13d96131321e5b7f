within;
package SIunits = Std.SIunits "Types with the units of the International System";
