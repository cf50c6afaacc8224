"""`python -m benchmarks [NAME...]` calls `run()` in each module here that has one."""

import argparse
import importlib
import os
import pkgutil
import sys
import tempfile

import django

import benchmarks


def find_benchmarks():
    names = (module.name for module in pkgutil.iter_modules(benchmarks.__path__))
    modules = {
        name: importlib.import_module(f"benchmarks.{name}") for name in names if name != "__main__"
    }
    return {name: module.run for name, module in modules.items() if hasattr(module, "run")}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help="all of them by default")
    names = parser.parse_args().names

    # A throwaway site, so that no benchmark can write to a real one.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="mahjongsite.settings", MAHJONG_DATA_DIR=folder, DATABASE_URL=""
        )
        django.setup()
        found = find_benchmarks()
        if unknown := [name for name in names if name not in found]:
            parser.error(f"no benchmark is called {unknown[0]}. Choose from: {', '.join(found)}")
        missed = []
        for name in names or found:
            print(f"\n{name}", flush=True)
            if found[name]() is False:
                missed.append(name)
    if missed:
        sys.exit(f"\nA target was missed in: {', '.join(missed)}")


if __name__ == "__main__":
    main()
