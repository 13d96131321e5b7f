"""Signals over time, from a DataFrame, a dict of arrays or a result: inputs and measurements."""

from __future__ import annotations

import itertools
import os
from collections.abc import Container, Iterable, Mapping
from ctypes import byref, c_double
from typing import TYPE_CHECKING, Any, Union

import numpy as np
import numpy.typing as npt

from . import _arrays, _c as c
from ._arrays import Array
from ._c import lib
from ._call import warn
from ._translation import Translation
from .errors import RequestError
from .result import Result, read

if TYPE_CHECKING:
    import pandas

Signals = Union["pandas.DataFrame", Mapping[str, npt.ArrayLike], str, "os.PathLike[str]"]
Matches = dict[str, c.mm_variable]  # by the name of the column


class Table:
    """`columns` has one array for each scalar. It need not hold numbers until it is used."""

    def __init__(self, signals: Signals) -> None:
        data: Any = read(signals) if isinstance(signals, (str, os.PathLike)) else signals
        if not hasattr(data, "keys") or getattr(data, "ndim", 2) != 2:
            raise TypeError("a table is a DataFrame, a dict of arrays, a Result or a path, "
                            f"not a {type(data).__name__}")
        self.units = data.units if isinstance(data, Result) else {}
        self.time = _seconds(_time_of(data))
        self.columns: dict[str, npt.NDArray[Any]] = {}
        for name, column in data.items():
            if str(name).lower() != "time":
                self._add(str(name), _with_gaps(column))
        if not self.columns:
            raise RequestError("the table has no column beside its times")

    def _add(self, name: str, values: npt.NDArray[Any]) -> None:
        if values.shape[:1] != self.time.shape:
            raise RequestError(f"'{name}' needs a value for each of the {len(self.time)} times")
        scalars = values.reshape(len(values), -1).T
        for scalar, column in zip(_arrays.elements(name, values.shape[1:]), scalars):
            if self.columns.setdefault(scalar, column) is not column:
                raise RequestError(f"the table has two columns '{scalar}'")

    def numbers(self, name: str, variable: c.mm_variable) -> Array:
        """Returns a column in the unit of the model's variable."""
        column = self.columns[name]
        try:
            values = column.astype(float, casting="unsafe" if column.dtype == "O" else "same_kind")
        except (TypeError, ValueError) as error:
            raise RequestError(f"the column '{name}' must hold numbers: {error}") from None
        unit = c.encode(self.units.get(name, ""))
        factor, offset = c_double(1), c_double(0)
        if unit and variable.unit and unit != variable.unit:
            if lib.mm_convert_unit(unit, variable.unit, byref(factor), byref(offset)):
                raise RequestError(f"the column '{name}' is in {self.units[name]}, which cannot be "
                                   f"converted to {c.decode(variable.unit)}")
        return factor.value * values + offset.value

    def match(self, translation: Translation) -> tuple[Matches, Matches]:
        """Finds the columns that drive inputs, and those that name other variables.

        The translation must have been given the names of all columns as tabled inputs.
        """
        inputs: Matches = {}
        others: Matches = {}
        for name in self.columns:
            if (handle := translation.find(name)) is not None:
                variable = translation.variable(handle)
                (inputs if variable.is_tabled else others)[name] = variable
        return inputs, others

    def pass_over(self, used: Container[str], noun: str) -> None:
        for name in self.columns:
            if name not in used:
                warn(f"the column '{name}' is passed over: the model has no such {noun}")

    def cells(self, inputs: Matches, set_names: Iterable[str],
              rows: Any = slice(None)) -> c.mm_input_table:
        for given in set_names:
            if any(given in (name, name.partition("[")[0]) for name in inputs):
                raise RequestError(f"both `set` and the table drive the input '{given}'",
                                   "leave out one of them")
        cells = np.column_stack([self.time, *itertools.starmap(self.numbers, inputs.items())])
        if (gaps := np.isnan(cells[:, 1:])).any():
            row, column = np.argwhere(gaps)[0]
            raise RequestError(f"the input '{[*inputs][column]}' has no value at the time "
                               f"{self.time[row]:g}", "fill the gap, or leave out its row")
        return c.mm_input_table(names=c.strings(inputs), rows=len(cells),
                                cells=_arrays.doubles(cells[rows]))

    def drive(self, translation: Translation, set_names: Iterable[str]) -> c.mm_input_table:
        """Returns the table of the columns that drive inputs, and warns of the others."""
        inputs, _ = self.match(translation)
        if not inputs:
            raise RequestError("no column of the table is named after a top-level input",
                               "declare 'input Real u' in the model, and name a column 'u'")
        self.pass_over(inputs, "input")
        return self.cells(inputs, set_names)


def _with_gaps(column: Any) -> npt.NDArray[Any]:
    """A masked array, as readers of netCDF give it, has any number under its mask."""
    if isinstance(column, np.ma.MaskedArray) and column.mask.any():
        return np.where(column.mask, np.nan, column.data)
    return np.asarray(column)


def _time_of(data: Any) -> Any:
    """An index serves unless it merely counts the rows."""
    if isinstance(data, Result):
        return data.time
    for name in data.keys():
        if str(name).lower() == "time":
            return data[name]
    index = getattr(data, "index", None)
    if index is not None and (index.dtype.kind in "fmM" or str(index.name).lower() == "time"):
        return index
    raise RequestError("the table has no times", "name a column or the index 'time'")


def _seconds(column: Any) -> Array:
    times = np.asarray(column)
    if times.dtype.kind == "m":
        times = times / np.timedelta64(1, "s")
    if times.dtype.kind not in "iuf" or times.ndim != 1 or len(times) == 0:
        raise RequestError("the times of the table must be a list of seconds or of timedeltas",
                           "from dates, subtract the date at which the model's time is 0")
    return times.astype(np.float64)
