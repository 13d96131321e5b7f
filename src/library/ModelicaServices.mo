package ModelicaServices "What the Modelica Standard Library leaves to the tool"
  constant String target = "minimo";

  package Animation "These have their variables, and draw nothing"
    model Shape
      extends Modelica.Utilities.Internal.PartialModelicaServices.Animation.PartialShape;
    end Shape;

    model Surface
      extends Modelica.Utilities.Internal.PartialModelicaServices.Animation.PartialSurface;
    end Surface;

    model Vector
      extends Modelica.Utilities.Internal.PartialModelicaServices.Animation.PartialVector;
    end Vector;
  end Animation;

  package ExternalReferences
    function loadResource "The absolute path for a modelica:// or file:// URI, or for a path"
      input String uri "URI or local file name";
      output String fileReference "Absolute path name of file";
    protected
      pure function locate
        input String uri;
        output String path;
      external "C" path = minimo_loadResource(uri);
      end locate;
    algorithm
      fileReference := locate(uri);
    end loadResource;
  end ExternalReferences;

  package Machine "The limits of IEEE 754 doubles, and of C's int"
    final constant Boolean isRounded = false "minimo sets this for versions before 4.1";
    final constant Real eps = if isRounded then 1e-15 else 2.220446049250313e-16;
    final constant Real small = if isRounded then 1e-60 else 2.2250738585072014e-308;
    final constant Real inf = if isRounded then 1e60 else 1.7976931348623157e308;
    final constant Integer Integer_inf = 2147483647;
  end Machine;

  package System
    impure function exit "Ends the run with an error that gives the status"
      input Integer status = 0;
    algorithm
      assert(false, "the model has called exit(" + String(status) + ")");
    end exit;
  end System;

  package Types
    type SolverMethod = String;
  end Types;
end ModelicaServices;
