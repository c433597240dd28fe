"""Finding the parts of the project that are located by name."""

import importlib
import pkgutil
from pathlib import Path
from types import ModuleType

_PACKAGE = Path(__file__).resolve().parents[1]


def resource_folder(name: str) -> Path:
    """`templates` or `migrations`: inside the package when installed, else at the checkout's root."""
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parents[1] / name


def submodules(package: str) -> list[ModuleType]:
    """Import every module of a package, so that a feature joins by adding a file."""
    modules = pkgutil.iter_modules(importlib.import_module(package).__path__)
    return [importlib.import_module(f"{package}.{module.name}") for module in modules]
