package Services "The external functions that minimo provides, as a library would declare them"
  class Curve
    extends ExternalObject;
    function constructor
      input Real table[:, :] = fill(0.0, 0, 2);
      input Integer smoothness = 1;
      input Integer extrapolation = 2;
      input Integer columns[:] = {2};
      input String file = "NoName";
      input String name = "NoName";
      input String delimiter = ",";
      input Integer headerLines = 0;
      output Curve self;
    external "C" self = ModelicaStandardTables_CombiTable1D_init3(
        file, name, table, size(table, 1), size(table, 2), columns, size(columns, 1),
        smoothness, extrapolation, false, delimiter, headerLines);
    end constructor;
    function destructor
      input Curve self;
    external "C" ModelicaStandardTables_CombiTable1D_close(self);
    end destructor;
  end Curve;

  class Surface
    extends ExternalObject;
    function constructor
      input Real table[:, :] = fill(0.0, 0, 2);
      input Integer smoothness = 1;
      input Integer extrapolation = 2;
      input String file = "NoName";
      input String name = "NoName";
      input String delimiter = ",";
      input Integer headerLines = 0;
      output Surface self;
    external "C" self = ModelicaStandardTables_CombiTable2D_init3(
        file, name, table, size(table, 1), size(table, 2), smoothness, extrapolation, false,
        delimiter, headerLines);
    end constructor;
    function destructor
      input Surface self;
    external "C" ModelicaStandardTables_CombiTable2D_close(self);
    end destructor;
  end Surface;

  class Schedule
    extends ExternalObject;
    function constructor
      input Real table[:, :] = fill(0.0, 0, 2);
      input Integer smoothness = 1;
      input Integer extrapolation = 2;
      input Integer columns[:] = {2};
      input Real start = 0;
      input Real shift = 0;
      input Integer events = 1;
      input String file = "NoName";
      input String name = "NoName";
      input String delimiter = ",";
      input Integer headerLines = 0;
      output Schedule self;
    external "C" self = ModelicaStandardTables_CombiTimeTable_init3(
        file, name, table, size(table, 1), size(table, 2), start, columns, size(columns, 1),
        smoothness, extrapolation, shift, events, false, delimiter, headerLines);
    end constructor;
    function destructor
      input Schedule self;
    external "C" ModelicaStandardTables_CombiTimeTable_close(self);
    end destructor;
  end Schedule;

  function curve
    input Curve table;
    input Integer column;
    input Real u;
    output Real y;
  external "C" y = ModelicaStandardTables_CombiTable1D_getValue(table, column, u);
  end curve;

  function curveSpeed
    input Curve table;
    input Integer column;
    input Real u;
    input Real v;
    output Real y;
  external "C" y = ModelicaStandardTables_CombiTable1D_getDerValue(table, column, u, v);
  end curveSpeed;

  function curveAcceleration
    input Curve table;
    input Integer column;
    input Real u;
    input Real v;
    input Real a;
    output Real y;
  external "C" y = ModelicaStandardTables_CombiTable1D_getDer2Value(table, column, u, v, a);
  end curveAcceleration;

  function curveEnd
    input Curve table;
    output Real y;
  external "C" y = ModelicaStandardTables_CombiTable1D_maximumAbscissa(table);
  end curveEnd;

  function surface
    input Surface table;
    input Real u1;
    input Real u2;
    output Real y;
  external "C" y = ModelicaStandardTables_CombiTable2D_getValue(table, u1, u2);
  end surface;

  function surfaceSpeed
    input Surface table;
    input Real u1;
    input Real u2;
    input Real v1;
    input Real v2;
    output Real y;
  external "C" y = ModelicaStandardTables_CombiTable2D_getDerValue(table, u1, u2, v1, v2);
  end surfaceSpeed;

  function surfaceAcceleration
    input Surface table;
    input Real u1;
    input Real u2;
    input Real v1;
    input Real v2;
    input Real a1;
    input Real a2;
    output Real y;
  external "C" y = ModelicaStandardTables_CombiTable2D_getDer2Value(table, u1, u2, v1, v2, a1, a2);
  end surfaceAcceleration;

  function surfaceEnd
    input Surface table;
    output Real u[2];
  external "C" ModelicaStandardTables_CombiTable2D_maximumAbscissa(table, u);
  end surfaceEnd;

  function scheduled
    input Schedule table;
    input Integer column;
    input Real t;
    input Real next;
    input Real preNext;
    output Real y;
  external "C" y = ModelicaStandardTables_CombiTimeTable_getValue(table, column, t, next, preNext);
  end scheduled;

  function nextEvent
    input Schedule table;
    input Real t;
    output Real y;
  external "C" y = ModelicaStandardTables_CombiTimeTable_nextTimeEvent(table, t);
  end nextEvent;

  block Player
    parameter Schedule table;
    parameter Real scale = 1;
    discrete Real next(start = 0, fixed = true);
    Integer events(start = 0, fixed = true);
    Real y = scheduled(table, 1, time/scale, next, pre(next));
  equation
    when {time >= pre(next)*scale, initial()} then
      next = min(nextEvent(table, time/scale), 1e100);
      events = pre(events) + (if initial() then 0 else 1);
    end when;
  end Player;

  function length
    input String s;
    output Integer n;
  external "C" n = ModelicaStrings_length(s);
  end length;

  function substring
    input String s;
    input Integer first;
    input Integer last;
    output String part;
  external "C" part = ModelicaStrings_substring(s, first, last);
  end substring;

  function compare
    input String a;
    input String b;
    input Boolean caseSensitive;
    output Integer order;
  external "C" order = ModelicaStrings_compare(a, b, caseSensitive);
  end compare;

  function hash
    input String s;
    output Integer n;
  external "C" n = ModelicaStrings_hashString(s);
  end hash;

  function skipSpace
    input String s;
    input Integer start = 1;
    output Integer next;
  external "C" next = ModelicaStrings_skipWhiteSpace(s, start);
  end skipSpace;

  function scanReal
    input String s;
    input Integer start = 1;
    input Boolean unsigned = false;
    output Integer next;
    output Real x;
  external "C" ModelicaStrings_scanReal(s, start, unsigned, next, x);
  end scanReal;

  function scanInteger
    input String s;
    input Integer start = 1;
    input Boolean unsigned = false;
    output Integer next;
    output Integer n;
  external "C" ModelicaStrings_scanInteger(s, start, unsigned, next, n);
  end scanInteger;

  function scanString
    input String s;
    input Integer start = 1;
    output Integer next;
    output String token;
  external "C" ModelicaStrings_scanString(s, start, next, token);
  end scanString;

  function scanName
    input String s;
    input Integer start = 1;
    output Integer next;
    output String token;
  external "C" ModelicaStrings_scanIdentifier(s, start, next, token);
  end scanName;

  impure function print
    input String s;
    input String file = "";
  external "C" ModelicaInternal_print(s, file);
  end print;

  impure function countLines
    input String file;
    output Integer n;
  external "C" n = ModelicaInternal_countLines(file);
  end countLines;

  impure function readLine
    input String file;
    input Integer number;
    output String line;
    output Boolean isEnd;
  external "C" line = ModelicaInternal_readLine(file, number, isEnd);
  end readLine;

  impure function readFile
    input String file;
    input Integer n;
    output String lines[n];
  external "C" ModelicaInternal_readFile(file, lines, size(lines, 1));
  end readFile;

  impure function fileType
    input String file;
    output Integer kind;
  external "C" kind = ModelicaInternal_stat(file);
  end fileType;

  impure function makeFolder
    input String file;
  external "C" ModelicaInternal_mkdir(file);
  end makeFolder;

  impure function removeFolder
    input String file;
  external "C" ModelicaInternal_rmdir(file);
  end removeFolder;

  impure function removeFile
    input String file;
  external "C" ModelicaInternal_removeFile(file);
  end removeFile;

  impure function copyFile
    input String file;
    input String to;
  external "C" ModelicaInternal_copyFile(file, to);
  end copyFile;

  impure function rename
    input String file;
    input String to;
  external "C" ModelicaInternal_rename(file, to);
  end rename;

  impure function countFiles
    input String file;
    output Integer n;
  external "C" n = ModelicaInternal_getNumberOfFiles(file);
  end countFiles;

  impure function listFiles
    input String file;
    input Integer n;
    output String names[n];
  external "C" ModelicaInternal_readDirectory(file, n, names);
  end listFiles;

  impure function fullPath
    input String file;
    output String path;
  external "C" path = ModelicaInternal_fullPathName(file);
  end fullPath;

  impure function setVariable
    input String name;
    input String value;
    input Boolean convert = false;
  external "C" ModelicaInternal_setenv(name, value, convert);
  end setVariable;

  impure function getVariable
    input String name;
    input Boolean convert = false;
    output String value;
    output Boolean exists;
  external "C" ModelicaInternal_getenv(name, convert, value, exists);
  end getVariable;

  impure function matrixSize
    input String file;
    input String name;
    output Integer sizes[2];
  external "C" ModelicaIO_readMatrixSizes(file, name, sizes);
  end matrixSize;

  impure function readMatrix
    input String file;
    input String name;
    input Integer m;
    input Integer n;
    output Real A[m, n];
  external "C" ModelicaIO_readRealMatrix(file, name, A, m, n, false);
  end readMatrix;

  impure function writeMatrix
    input String file;
    input String name;
    input Real A[:, :];
    input Boolean append;
    input String format;
    output Boolean done;
  external "C" done = ModelicaIO_writeRealMatrix(
      file, name, A, size(A, 1), size(A, 2), append, format);
  end writeMatrix;

  function random64
    input Integer state[2];
    output Real y;
    output Integer next[2];
  external "C" ModelicaRandom_xorshift64star(state, next, y);
  end random64;

  function random128
    input Integer state[4];
    output Real y;
    output Integer next[4];
  external "C" ModelicaRandom_xorshift128plus(state, next, y);
  end random128;

  function random1024
    input Integer state[33];
    output Real y;
    output Integer next[33];
  external "C" ModelicaRandom_xorshift1024star(state, next, y);
  end random1024;

  impure function seedHidden
    input Integer state[33];
    input Integer id;
  external "C" ModelicaRandom_setInternalState_xorshift1024star(state, size(state, 1), id);
  end seedHidden;

  impure function randomHidden
    input Integer id;
    output Real y;
  external "C" y = ModelicaRandom_impureRandom_xorshift1024star(id);
  end randomHidden;

  function fourier
    input Real u[:];
    output Integer info;
    output Real amplitudes[div(size(u, 1), 2) + 1];
    output Real phases[div(size(u, 1), 2) + 1];
  protected
    Real work[1];
  external "C" info = ModelicaFFT_kiss_fftr(
      u, size(u, 1), work, size(work, 1), amplitudes, phases);
  end fourier;
end Services;
