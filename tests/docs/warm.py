"""Runs `isogloss` or a script as a fork of one process that has loaded the libraries and models.

The manual has dozens of commands, and loading would take most of their time. A fork gets the
caller's streams, folder, environment and Ctrl-C, so a real shell can pipe and redirect it.

    warm.py serve SOCKET WORKSPACE
    warm.py call SOCKET isogloss|python ARGUMENT...
"""

import json
import os
import signal
import socket
import sys


def call(address, arguments):
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        socket.send_fds(connection, [b"-"], [0, 1, 2])
        stream = connection.makefile("rw")
        print(json.dumps([arguments, os.getcwd(), dict(os.environ)]), file=stream, flush=True)  # noqa: PTH109
        child = int(stream.readline())
        signal.signal(signal.SIGINT, lambda *_: os.kill(child, signal.SIGINT))
        sys.exit(int(stream.readline() or 70))


def serve(address, workspace):
    import socketserver

    class Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
        block_on_close = False
        parent = os.getppid()

        def service_actions(self):
            super().service_actions()
            if os.getppid() != self.parent:
                sys.exit("The tests have ended.")

        def finish_request(self, connection, _):
            for number, descriptor in enumerate(socket.recv_fds(connection, 1, 3)[1]):
                os.dup2(descriptor, number)
            stream = connection.makefile("rw")
            arguments, folder, environment = json.loads(stream.readline())
            os.chdir(folder)
            os.environ.update(environment)
            # The streams of this process still believe what they learned of its own.
            sys.stdin, sys.stdout, sys.stderr = (
                open(number, mode, encoding="utf-8", closefd=False)  # noqa: SIM115
                for number, mode in enumerate("rww")
            )
            signal.signal(signal.SIGINT, signal.default_int_handler)
            print(os.getpid(), file=stream, flush=True)
            print(status_of(arguments), file=stream, flush=True)

    load(workspace)
    with Server(address, None) as server:
        print("ready", flush=True)
        server.serve_forever()


def load(folder):
    """Do a little of everything, and keep the mined workspace for the pages that need one."""
    import gc
    from importlib import import_module

    import isogloss
    from isogloss.languages.tagger import tag_words

    for name in isogloss.__all__:
        getattr(isogloss, name)
    for name in ("isogloss.cli", "isogloss.nlu.light", "matplotlib.figure", "openpyxl"):
        import_module(name)
    for source, target in (("bar", "de"), ("de", "bar")):
        isogloss.translator(source, target).translate("Des is a Zeidungskiosk am Hauptbahnhof.")
    isogloss.normalise("I ha mis Passwort vergässe", language="de")
    list(tag_words(["Haus"], "de"))
    with isogloss.Workspace.open(folder, language="de") as workspace:
        workspace.mine("examples/de.txt", "examples/bar.txt", dialect="bar")
        workspace.judge("bar")
    isogloss.Perturber("de").perturb([isogloss.formats.Utterance("Ruf Anna an.")])
    gc.freeze()


def status_of(arguments):
    import runpy
    import traceback

    try:
        if arguments[0] == "python":
            sys.argv = arguments[1:]
            runpy.run_path(sys.argv[0], run_name="__main__")
        else:
            sys.argv = arguments
            runpy.run_module("isogloss", run_name="__main__")
    except SystemExit as stop:
        return stop.code or 0
    except KeyboardInterrupt:
        return 130
    except BaseException:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
    return 0


if __name__ == "__main__":
    serve(*sys.argv[2:]) if sys.argv[1] == "serve" else call(sys.argv[2], sys.argv[3:])
