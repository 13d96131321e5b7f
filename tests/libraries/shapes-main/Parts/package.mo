within Shapes;
package Parts
end Parts;
