"""MAT files of version 4, read and written by the format's description."""

import struct

FORMS = "dfihHB"


def read_matrices(path):
    """Each matrix as a list of its columns; of a complex one, the real part."""
    data, at, matrices = path.read_bytes(), 0, {}
    while at < len(data):
        kind, rows, columns, is_complex, name_size = struct.unpack_from("5i", data, at)
        name = data[at + 20 : at + 19 + name_size].decode()
        layout = f"={rows * columns * (1 + is_complex)}{FORMS[kind // 10]}"
        numbers = struct.unpack_from(layout, data, at + 20 + name_size)
        matrices[name] = [list(numbers[j * rows : (j + 1) * rows]) for j in range(columns)]
        at += 20 + name_size + struct.calcsize(layout)
    return matrices


def matrix_bytes(name, kind, columns):
    numbers = [number for column in columns for number in column]
    header = struct.pack("5i", kind, len(columns[0]), len(columns), 0, len(name) + 1)
    body = struct.pack(f"={len(numbers)}{FORMS[kind // 10]}", *numbers)
    return header + name.encode() + b"\0" + body


def texts(strings):
    return [bytes(string).rstrip(b"\0 ").decode() for string in strings]
