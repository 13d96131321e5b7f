within;
package Std "The standard library of minimo"
end Std;
