within Shapes;
package Solids
end Solids;
