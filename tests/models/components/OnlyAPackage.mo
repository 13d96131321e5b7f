// run:
// expect: exit 1
// expect: stderr has First, OnlyAPackage\.Deeper\.Second
// run: Deeper.Second
// expect: x at end = 2 +- 0
// run: OnlyAPackage.First
// expect: x at end = 1 +- 0
package OnlyAPackage
  model First
    Real x = 1;
  end First;
  package Deeper
    model Second
      Real x = 2;
    end Second;
  end Deeper;
end OnlyAPackage;
