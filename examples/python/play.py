"""Plays a project in the terminal, through the C library and ctypes.

    make lib
    python3 examples/python/play.py bin/lib/libplotloom.so assets/sample [SEED [LOCALE]]

Type an option's number, the value that the story asks for, or an event as JSON.
"""
import json
import os
import sys
from ctypes import CDLL, POINTER, byref, c_char_p, c_int, c_uint64, c_void_p, string_at


class Refused(Exception):
    pass


class Library:
    # A returned string is a c_void_p: as a c_char_p, ctypes would copy it and lose the pointer to free.
    SIGNATURES = {
        "open": (c_uint64, c_char_p),
        "new_session": (c_uint64, c_uint64, c_uint64),
        "set_locale": (c_int, c_uint64, c_char_p),
        "send": (c_int, c_uint64, c_char_p),
        "next": (c_void_p, c_uint64),
    }

    def __init__(self, path):
        self.c = CDLL(os.path.abspath(path))
        self.c.plotloom_free.argtypes, self.c.plotloom_free.restype = [c_void_p], None
        self.c.plotloom_close.argtypes = [c_uint64]
        for name, (result, *arguments) in self.SIGNATURES.items():
            function = self.c["plotloom_" + name]
            function.restype, function.argtypes = result, [*arguments, POINTER(c_void_p)]
            setattr(self, name, self.wrap(function))

    def wrap(self, function):
        def call(*arguments):
            error = c_void_p()
            result = function(*(a.encode() if isinstance(a, str) else a for a in arguments), byref(error))
            if error:
                raise Refused(self.take(error)["message"])
            return self.take(result) if result and function.restype is c_void_p else result
        return call

    def take(self, pointer):
        try:
            return json.loads(string_at(pointer))
        finally:
            self.c.plotloom_free(pointer)


def show(output):
    kind = output["type"]
    if kind == "line":
        print(f"{output['name']}: {output['text']}" if "name" in output else output["text"])
    elif kind == "choices":
        for option in output["options"]:
            print(f"  {option['index'] + 1}. {option['text']}")
    elif kind == "action":
        print(f"[{output['name']}]")
    elif kind == "ask":
        print(f"[asks {output['name']}]")
    else:
        print(output.get("message", "[end]"))


def make_event(typed, asking):
    if typed.startswith("{"):
        return typed
    number = int(typed) if typed.removeprefix("-").isdecimal() else None
    if asking:
        return json.dumps({"type": "external", "value": {"string": typed} if number is None else {"int": number}})
    return json.dumps({"type": "choice", "index": (number or 0) - 1})


def main(library, path, seed="0", locale=""):
    plotloom = Library(library)
    project = plotloom.open(path)
    session = plotloom.new_session(project, int(seed))
    plotloom.set_locale(session, locale)
    event, asking = json.dumps({"type": "start"}), False
    while True:
        try:
            plotloom.send(session, event)
        except Refused as refusal:
            print(refusal, file=sys.stderr)
        while output := plotloom.next(session):
            show(output)
            asking = output["type"] == "ask"
        try:
            event = make_event(input(), asking)
        except EOFError:
            break
    plotloom.c.plotloom_close(session)
    plotloom.c.plotloom_close(project)


if __name__ == "__main__":
    if not 3 <= len(sys.argv) <= 5:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except Refused as refusal:
        sys.exit(str(refusal))
