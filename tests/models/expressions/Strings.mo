// reference: the C formats that the specification prescribes
// run:
// expect: matches at end = 8 +- 0
model Strings "String and its options; strings compare in byte order"
  type Gear = enumeration(low, high);
  Integer n = 42;
  Gear gear = Gear.high;
  Boolean checks[:] = {
    String(n) == "42",
    String(n, minimumLength = 4) + "|" == "42  |",
    String(n, minimumLength = 4, leftJustified = false) == "  42",
    String(n/9) == "4.66667",
    String(n/9, significantDigits = 2) == "4.7",
    String(n/9, format = "6.2f") == "  4.67",
    String(gear) + String(n > 0) == "hightrue",
    String(n) < "5"};
  Integer matches = sum(if check then 1 else 0 for check in checks);
end Strings;
