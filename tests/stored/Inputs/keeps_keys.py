"""keeps_keys.py OLD NEW fails unless the JSON file NEW has every key of OLD, with the same type."""

import json
import sys
from pathlib import Path


def keys(value, path=""):
    if isinstance(value, dict):
        return {key for name, item in value.items() for key in keys(item, f"{path}.{name}")}
    if isinstance(value, list):
        return {key for item in value for key in keys(item, f"{path}[]")}
    return {f"{path}: {'float' if type(value) is int else type(value).__name__}"}


old, new = (keys(json.loads(Path(path).read_text())) for path in sys.argv[1:])
sys.exit("\n".join(sorted(old - new)) or None)
